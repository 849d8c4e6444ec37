// Converting blocks of elements.
#pragma once

#include "cpu/blocks.hpp"

namespace tdict::kernel {

/// The kernel that converts a dense block's second operand into its first.
[[nodiscard]] BlockKernel conversion(DType to, DType from);

}  // namespace tdict::kernel
