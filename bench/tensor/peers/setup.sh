# Shared by the commands that run PyTorch and tensordict beside tdict.
# shellcheck shell=bash
source scripts/common.sh

# build_with_peers TARGET...: puts the peers' Python on the PATH, and makes release targets that may need libtorch.
build_with_peers() {
  local plain_path=$PATH prefix
  conda_tools torch "tensordict=0.12.2" "pytorch=2.10.*=cpu_mkl*" safetensors
  prefix=$(dirname "$(dirname "$(command -v python)")")
  # The environment's own libraries and tools must not end up in the build.
  PATH=$plain_path cmake "$(set -e; PATH=$plain_path configure release)" -DTDICT_TORCH_PREFIX="$prefix" --log-level=WARNING >&2
  PATH=$plain_path build release "$@"
}

# PyTorch's idle threads spin for 200 ms by default, which would slow whichever side is timed next.
export KMP_BLOCKTIME=2
