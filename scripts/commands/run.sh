#!/usr/bin/env bash
# Benchmark this checkout's tensor suite against HEAD, store the run and print the table
source scripts/common.sh

# Building here first fills the compiler cache, from which both sides are then built in seconds.
build release benchline tensor-bench

pairs=$(mktemp)
trap 'rm -f "$pairs"' EXIT
build/bin/benchline ab --base-ref HEAD --suite cpu --budget 60 --save "$pairs" \
  --build 'cmake --preset release >/dev/null && cmake --build build --target tensor-bench >/dev/null' \
  -- build/bin/tensor-bench "$@"
BENCHLINE_SERVER='' build/bin/benchline submit "$pairs" --suite cpu
