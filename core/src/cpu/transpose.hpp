// Transposing a small matrix in registers.
#pragma once

#include <cstdint>
#include <cstring>

namespace tdict::kernel {

/// `out[r * out_stride + c] = in[c * in_stride + r]` for `rows` x `columns` elements.
template <class T>
[[gnu::always_inline]] inline void transpose(T* out, std::int64_t out_stride, const T* in,
                                             std::int64_t in_stride, std::int64_t rows,
                                             std::int64_t columns) {
  // The compiler's own vectors, because shuffles of four elements need no particular instruction set.
  using Quad [[gnu::vector_size(4 * sizeof(T))]] = T;
  const std::int64_t full_rows = rows & ~3;
  const std::int64_t full_columns = columns & ~3;
  for (std::int64_t c = 0; c < full_columns; c += 4) {
    for (std::int64_t r = 0; r < full_rows; r += 4) {
      Quad q[4];
      for (int i = 0; i < 4; ++i) std::memcpy(&q[i], in + (c + i) * in_stride + r, sizeof(Quad));
      const Quad low01 = __builtin_shufflevector(q[0], q[1], 0, 4, 1, 5);
      const Quad low23 = __builtin_shufflevector(q[2], q[3], 0, 4, 1, 5);
      const Quad high01 = __builtin_shufflevector(q[0], q[1], 2, 6, 3, 7);
      const Quad high23 = __builtin_shufflevector(q[2], q[3], 2, 6, 3, 7);
      q[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
      q[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
      q[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
      q[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
      for (int i = 0; i < 4; ++i) std::memcpy(out + (r + i) * out_stride + c, &q[i], sizeof(Quad));
    }
  }
  for (std::int64_t r = full_columns == columns ? full_rows : 0; r < rows; ++r) {
    for (std::int64_t c = r < full_rows ? full_columns : 0; c < columns; ++c) {
      out[r * out_stride + c] = in[c * in_stride + r];
    }
  }
}

}  // namespace tdict::kernel
