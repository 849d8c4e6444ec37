#!/usr/bin/env bash
# Time benchline compare beside compare.py (needs micromamba)
source scripts/common.sh

install_packages compare-py
conda_tools scipy python=3.12 scipy
build release benchline
python bench/paired/compare_speed.py
