// The index arithmetic of a loop over several strided tensors, on any device.
#pragma once

#include <array>
#include <cstdint>

#include "tdict/tensor.hpp"

namespace tdict::kernel {

inline constexpr int kMaxOperands = 4;

/// The fewest nested loops that visit every element of the first operand, together with the elements of the
/// others that broadcast to it. Dimensions that are adjacent in every operand's memory are merged.
struct Loop {
  enum class Order : std::uint8_t {
    Memory,    ///< Follow the first operand through memory.
    RowMajor,  ///< Keep the logical order.
  };
  struct Dim {
    std::int64_t size;
    std::array<std::int64_t, kMaxOperands> strides;  ///< In bytes.
  };

  /// The last `core_rank` dimensions of each operand are left to the loop's body.
  /// An undefined operand gets a null pointer.
  explicit Loop(std::initializer_list<const Tensor*> operands, int core_rank = 0,
                Order order = Order::Memory);

  std::array<std::byte*, kMaxOperands> data{};
  std::array<DType, kMaxOperands> dtypes{};
  /// Innermost first. There are always two or more, of size 1 if need be.
  std::array<Dim, kMaxRank> dims;
  int rank = 0;
  std::int64_t count = 1;
  Order order;
};

}  // namespace tdict::kernel
