#!/usr/bin/env bash
# check.sh BUILD-FOLDER COMPILER [SANITIZERS]: installs tdict, then builds and runs a program against it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$1" --component tdict --prefix "$scratch/prefix"
cmake -S "$(dirname "$0")" -B "$scratch/build" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" \
  -DCMAKE_CXX_COMPILER="$2" -DCMAKE_EXE_LINKER_FLAGS="${3:+-fsanitize=$3}"
cmake --build "$scratch/build"
"$scratch/build/consumer"
