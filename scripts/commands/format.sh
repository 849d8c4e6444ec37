#!/usr/bin/env bash
# Format the C++ and Python sources
source scripts/common.sh

install_packages lint
sources '*.cpp' '*.hpp' '*.h' | xargs -0r clang-format-16 -i
if command -v ruff >/dev/null; then ruff format -q .; fi
