// The kernels that only move elements.
#include "base/convert.hpp"
#include "base/parallel.hpp"
#include "cpu/block_copy.hpp"
#include "cpu/conversion.hpp"
#include "cpu/dense_blocks.hpp"
#include "kernel/kernels.hpp"

namespace tdict::kernel {
namespace {

/// The operands are the target, the source and the offsets.
template <class Word, bool Scatter>
void move_indexed(const Block& block, std::int64_t scale) {
  const std::int64_t count = block.columns.size;
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    const Row<Word> plain = block.row<Word>(Scatter ? 1 : 0, r);
    Row<Word> indexed = block.row<Word>(Scatter ? 0 : 1, r);
    const Row<std::int64_t> offsets = block.row<std::int64_t>(2, r);
    if (offsets.stride == 0) {
      indexed.data += offsets[0] * scale;
      Scatter ? copy_row(indexed, plain, count) : copy_row(plain, indexed, count);
      continue;
    }
    for (std::int64_t i = 0; i < count; ++i) {
      Word& element = indexed.data[i * indexed.stride + offsets[i] * scale];
      Scatter ? element = plain[i] : plain[i] = element;
    }
  }
}

}  // namespace

void copy(const Tensor& out, const Tensor& in) {
  const Loop loop({&out, &in});
  if (out.dtype() != in.dtype()) return for_each_dense_block(loop, 2, conversion(out.dtype(), in.dtype()));
  const bool streaming = loop.count * size_of(out.dtype()) >= kStreamingBytes;
  detail::visit_word(out.dtype(), [&]<class Word>() {
    for_each_block(loop, 1, [&](const Block& block) { copy_block<Word>(block, streaming); });
  });
}

void concatenate(const Tensor& out, Span<Tensor> inputs, std::int64_t rows) {
  const std::int64_t total = out.nbytes();
  if (total == 0) return;
  SmallVector<std::int64_t, 16> starts{0};  // Of each input, in bytes along a row of the result.
  for (const Tensor& input : inputs) starts.push_back(starts.back() + input.nbytes() / rows);
  const std::int64_t row_bytes = starts.back();
  std::byte* const target = out.impl().data;

  // Threads divide the bytes of the result, so that the work is even whatever the sizes of the inputs.
  constexpr std::int64_t kShare = 4096;
  detail::parallel_for(
      detail::ceil_div(total, kShare), kShare / 4, [&](std::int64_t first, std::int64_t last) {
        const std::int64_t end = std::min(last * kShare, total);
        std::int64_t row = first * kShare / row_bytes;
        std::int64_t column = first * kShare % row_bytes;
        std::int64_t i = std::ranges::upper_bound(starts, column) - starts.begin() - 1;
        for (std::int64_t done = first * kShare; done < end;) {
          const std::int64_t width = starts[i + 1] - starts[i];
          const std::int64_t bytes = std::min(starts[i + 1] - column, end - done);
          const std::byte* source = inputs[i].impl().data + row * width + (column - starts[i]);
          if (bytes > 0) copy_bytes(target + done, source, bytes, total >= kStreamingBytes);
          done += bytes;
          column += bytes;
          if (++i == inputs.size()) {
            i = column = 0;
            ++row;
          }
        }
      });
}

void gather(const Tensor& out, const Tensor& indexed, const Tensor& offsets, std::int64_t scale) {
  detail::visit_word(out.dtype(), [&]<class Word>() {
    for_each_block(Loop({&out, &indexed, &offsets}), 2,
                   [&](const Block& block) { move_indexed<Word, false>(block, scale); });
  });
}

void scatter(const Tensor& indexed, const Tensor& in, const Tensor& offsets, std::int64_t scale) {
  detail::visit_word(in.dtype(), [&]<class Word>() {
    for_each_block(Loop({&indexed, &in, &offsets}, 0, Loop::Order::RowMajor), 1,
                   [&](const Block& block) { move_indexed<Word, true>(block, scale); });
  });
}

}  // namespace tdict::kernel
