// Copying a block between two layouts.
#pragma once

#include <cstring>
#include <limits>

#include "cpu/blocks.hpp"
#include "cpu/bulk.hpp"
#include "cpu/transpose.hpp"

namespace tdict::kernel {

/// Streaming ends with a fence, which only a long run pays for.
inline constexpr std::int64_t kShortestStreamedRun = 4096;

inline void copy_bytes(void* out, const void* in, std::int64_t bytes, bool streaming) {
  if (streaming && bytes >= kShortestStreamedRun) {
    stream_copy(static_cast<std::byte*>(out), static_cast<const std::byte*>(in), bytes);
  } else {
    std::memcpy(out, in, bytes);
  }
}

template <class T>
void copy_strided(Row<T> out, Row<const T> in, std::int64_t count) {
  // Loading several before storing any keeps the processor from suspecting that they overlap.
  constexpr int kGroup = 4;
  std::int64_t i = 0;
  for (; i + kGroup <= count; i += kGroup) {
    T group[kGroup];
    for (int j = 0; j < kGroup; ++j) group[j] = in[i + j];
    if (out.stride == 1) {
      std::memcpy(out.data + i, group, sizeof group);
    } else {
      for (int j = 0; j < kGroup; ++j) out[i + j] = group[j];
    }
  }
  for (; i < count; ++i) out[i] = in[i];
}

template <class Word>
void copy_row(Row<Word> out, Row<Word> in, std::int64_t count, bool streaming = false) {
  const std::int64_t bytes = count * sizeof(Word);
  if (out.stride == 1 && in.stride == 1) {
    copy_bytes(out.data, in.data, bytes, streaming);
  } else if (out.stride == 1 && in.stride == 0 && bytes >= 256) {
    const std::uint64_t pattern = in[0] * (~std::uint64_t{0} / std::numeric_limits<Word>::max());
    fill_pattern(reinterpret_cast<std::byte*>(out.data), pattern, bytes,
                 streaming && bytes >= kShortestStreamedRun);
  } else {
    copy_strided(out, {in.data, in.stride}, count);
  }
}

/// Copies the block's second operand to its first.
template <class Word>
void copy_block(const Block& block, bool streaming = false) {
  constexpr std::int64_t kBytes = sizeof(Word);
  if (block.columns.strides[0] == kBytes && block.rows.strides[1] == kBytes) {
    const Row<Word> in = block.row<Word>(1, 0);
    return transpose(block.at<Word>(0, 0, 0), block.rows.strides[0] / kBytes, in.data, in.stride,
                     block.rows.size, block.columns.size);
  }
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    copy_row(block.row<Word>(0, r), block.row<Word>(1, r), block.columns.size, streaming);
  }
}

}  // namespace tdict::kernel
