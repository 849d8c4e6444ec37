#!/usr/bin/env bash
# Make harmless edits to tdict and count what ab flags; about 10 minutes
source scripts/common.sh

build release benchline tensor-bench
python3 bench/paired/layout.py "$@"
