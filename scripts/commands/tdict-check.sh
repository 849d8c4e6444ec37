#!/usr/bin/env bash
# Check tdict's values and files against PyTorch and tensordict (needs micromamba)
source bench/tensor/peers/setup.sh

build_with_peers libtorch-peer tdict-peer-cases
build/bin/libtorch-peer check
python tests/core/peers/check.py build/bin/tdict-peer-cases
