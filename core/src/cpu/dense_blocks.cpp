#include "cpu/dense_blocks.hpp"

#include <algorithm>

#include "base/convert.hpp"
#include "cpu/block_copy.hpp"

namespace tdict::kernel {
namespace {

constexpr std::int64_t kBufferElements = 2048;

using Staged = std::array<bool, kMaxOperands>;

/// Copies one operand from its place in `from` to its place in `to`.
void copy_operand(const Block& to, const Block& from, int operand, DType dtype) {
  const Block pair{{to.data[operand], from.data[operand]},
                   {to.columns.size, {to.columns.strides[operand], from.columns.strides[operand]}},
                   {to.rows.size, {to.rows.strides[operand], from.rows.strides[operand]}}};
  detail::visit_word(dtype, [&]<class Word>() { copy_block<Word>(pair); });
}

/// `piece` fits the buffers.
void run_staged(const Loop& loop, const Block& piece, const Staged& staged, BlockKernel kernel) {
  alignas(64) std::byte buffers[kMaxOperands][kBufferElements * sizeof(double)];
  Block dense = piece;
  for (int i = 0; i < kMaxOperands; ++i) {
    if (!staged[i]) continue;
    dense.data[i] = buffers[i];
    dense.columns.strides[i] = size_of(loop.dtypes[i]);
    dense.rows.strides[i] = dense.columns.strides[i] * piece.columns.size;
    if (i > 0) copy_operand(dense, piece, i, loop.dtypes[i]);
  }
  kernel(dense);
  if (staged[0]) copy_operand(piece, dense, 0, loop.dtypes[0]);
}

}  // namespace

void for_each_dense_block(const Loop& loop, std::int64_t cost, BlockKernel kernel, int first_broadcast) {
  Staged staged{};
  for (int i = 0; i < kMaxOperands && loop.data[i] && loop.count > 1; ++i) {
    const std::int64_t stride = loop.dims[0].strides[i];
    staged[i] = stride != size_of(loop.dtypes[i]) && (stride != 0 || i < first_broadcast);
  }
  if (staged == Staged{}) return for_each_block(loop, cost, kernel);

  for_each_block(loop, cost, [&](const Block& block) {
    const std::int64_t width = std::min(block.columns.size, kBufferElements);
    const std::int64_t height = kBufferElements / width;
    for (std::int64_t r = 0; r < block.rows.size; r += height) {
      for (std::int64_t c = 0; c < block.columns.size; c += width) {
        run_staged(loop, block.part(r, height, c, width), staged, kernel);
      }
    }
  });
}

}  // namespace tdict::kernel
