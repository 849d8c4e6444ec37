#!/usr/bin/env bash
# Count false alarms and caught slow-downs of ab and its peers; about 70 minutes (needs micromamba)
source scripts/common.sh

install_packages compare-py
conda_tools scipy python=3.12 scipy
build release benchline mixed-bench
python bench/paired/trials.py "$@"
