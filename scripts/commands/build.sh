#!/usr/bin/env bash
# Make the release build in build/bin/: all programs, or the named targets
source scripts/common.sh

(($#)) || set -- benchline benchline-server tensor-bench
build release "$@"
