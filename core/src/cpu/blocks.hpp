// Running a `Loop` on the CPU: cutting it into blocks that suit the caches, and spreading them over threads.
#pragma once

#include <algorithm>

#include "kernel/loop.hpp"
#include "tdict/detail/function_ref.hpp"

// Promises that no iteration of the next loop reads what another writes.
#ifdef __clang__
#define TDICT_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define TDICT_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace tdict::kernel {

/// One operand's elements along a row of a block.
template <class T>
struct Row {
  T* data;
  std::int64_t stride;

  T& operator[](std::int64_t i) const { return data[i * stride]; }
};

/// A rectangle of a loop's two innermost dimensions.
struct Block {
  std::array<std::byte*, kMaxOperands> data;
  Loop::Dim columns;
  Loop::Dim rows;

  template <class T>
  [[nodiscard]] T* at(int operand, std::int64_t r, std::int64_t c) const {
    return reinterpret_cast<T*>(data[operand] + r * rows.strides[operand] + c * columns.strides[operand]);
  }
  template <class T>
  [[nodiscard]] Row<T> row(int operand, std::int64_t r) const {
    return {at<T>(operand, r, 0), columns.strides[operand] / static_cast<std::int64_t>(sizeof(T))};
  }
  /// A rectangle within this one, cut off at its edges.
  [[nodiscard]] Block part(std::int64_t r, std::int64_t height, std::int64_t c, std::int64_t width) const {
    Block result = *this;
    for (int i = 0; i < kMaxOperands; ++i) result.data[i] = at<std::byte>(i, r, c);
    result.rows.size = std::min(height, rows.size - r);
    result.columns.size = std::min(width, columns.size - c);
    return result;
  }
};

using BlockKernel = void (*)(const Block&);

/// Calls `body` on blocks that cover the loop, from several threads if there is enough to do and the loop
/// need not keep its order. `cost` is the work for one element, in the units of `kGrain`.
void for_each_block(const Loop& loop, std::int64_t cost, detail::FunctionRef<void(const Block&)> body);

}  // namespace tdict::kernel
