// Lets elementwise kernels be written for contiguous rows only.
#pragma once

#include "cpu/blocks.hpp"

namespace tdict::kernel {

/// As `for_each_block`, but each row that `kernel` sees is contiguous: other operands, the output included,
/// pass through a buffer in the first-level cache. Operands from `first_broadcast` on may also have stride 0.
void for_each_dense_block(const Loop& loop, std::int64_t cost, BlockKernel kernel,
                          int first_broadcast = kMaxOperands);

}  // namespace tdict::kernel
