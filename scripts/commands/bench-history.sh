#!/usr/bin/env bash
# Measure verdicts from history: `speed`, or `verdicts` or `steps` on a FOLDER of histories (needs micromamba)
source scripts/common.sh

case "${1:-}:$#" in
  speed:*)
    build release history-bench
    build/bin/history-bench "${@:2}"
    ;;
  verdicts:2 | steps:2)
    conda_tools history python=3.12 numpy pandas ruptures
    build release history-replay
    python -B "bench/history/$1.py" "$2"
    ;;
  *)
    echo "usage: ./dev bench-history speed | verdicts FOLDER | steps FOLDER" >&2
    exit 2
    ;;
esac
