#!/usr/bin/env bash
# Time tdict beside `tensordict [REGEX]` or `libtorch [NAME]`; by default both (needs micromamba)
source bench/tensor/peers/setup.sh

peer=${1:-both}
if [[ ! $peer =~ ^(both|tensordict|libtorch)$ ]]; then
  echo "usage: ./dev tdict-bench [tensordict [REGEX] [--rounds N] | libtorch [NAME]]" >&2
  exit 2
fi

build_with_peers tensor-bench libtorch-peer
[[ $peer == libtorch ]] || python bench/tensor/peers/side_by_side.py build/bin/tensor-bench "${@:2}"
[[ $peer == tensordict ]] || build/bin/libtorch-peer time "${@:2}"
