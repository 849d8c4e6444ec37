// The description of one matrix product.
#pragma once

#include <algorithm>
#include <cstdint>

namespace tdict::kernel {

template <class T>
struct Matrix {
  const T* data;
  std::int64_t row_stride, column_stride;

  const T& operator()(std::int64_t row, std::int64_t column) const {
    return data[row * row_stride + column * column_stride];
  }
  [[nodiscard]] Matrix from(std::int64_t row, std::int64_t column) const {
    return {data + row * row_stride + column * column_stride, row_stride, column_stride};
  }
};

/// C [rows, columns] = A [rows, depth] · B [depth, columns] + bias [columns].
template <class T>
struct Product {
  std::int64_t rows, columns, depth;
  Matrix<T> a, b;
  const T* bias;  ///< May be null.
  T* c;
  std::int64_t c_stride;

  /// The product for a rectangle of C, cut off at its edges.
  [[nodiscard]] Product part(std::int64_t row, std::int64_t height, std::int64_t column,
                             std::int64_t width) const {
    return {std::min(height, rows - row),
            std::min(width, columns - column),
            depth,
            a.from(row, 0),
            b.from(0, column),
            bias ? bias + column : nullptr,
            c + row * c_stride + column,
            c_stride};
  }

  /// In the units of `kGrain`: reading the operands, and sixteen multiplications to the unit.
  [[nodiscard]] std::int64_t cost() const {
    const double work = (static_cast<double>(rows * columns) / 16 + static_cast<double>(rows + columns)) *
                        static_cast<double>(depth);
    return static_cast<std::int64_t>(std::min(work, 1e18));
  }
};

}  // namespace tdict::kernel
