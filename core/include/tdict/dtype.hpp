// Element types, and how they combine.
#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <type_traits>

#include "tdict/half.hpp"

namespace tdict {

enum class DType : std::uint8_t {
  Bool,
  UInt8,
  UInt16,
  UInt32,
  UInt64,
  Int8,
  Int16,
  Int32,
  Int64,
  Float16,
  BFloat16,
  Float32,
  Float64,
};

enum class DTypeKind : std::uint8_t { Bool, Unsigned, Signed, Float };

struct DTypeInfo {
  DType dtype;
  DTypeKind kind;
  int bytes;
  std::string_view name;  ///< As PyTorch spells it, without "torch.".
};

inline constexpr std::array<DTypeInfo, 13> kDTypes{{
    {DType::Bool, DTypeKind::Bool, 1, "bool"},
    {DType::UInt8, DTypeKind::Unsigned, 1, "uint8"},
    {DType::UInt16, DTypeKind::Unsigned, 2, "uint16"},
    {DType::UInt32, DTypeKind::Unsigned, 4, "uint32"},
    {DType::UInt64, DTypeKind::Unsigned, 8, "uint64"},
    {DType::Int8, DTypeKind::Signed, 1, "int8"},
    {DType::Int16, DTypeKind::Signed, 2, "int16"},
    {DType::Int32, DTypeKind::Signed, 4, "int32"},
    {DType::Int64, DTypeKind::Signed, 8, "int64"},
    {DType::Float16, DTypeKind::Float, 2, "float16"},
    {DType::BFloat16, DTypeKind::Float, 2, "bfloat16"},
    {DType::Float32, DTypeKind::Float, 4, "float32"},
    {DType::Float64, DTypeKind::Float, 8, "float64"},
}};

[[nodiscard]] constexpr const DTypeInfo& info(DType dtype) { return kDTypes[static_cast<int>(dtype)]; }
[[nodiscard]] constexpr int size_of(DType dtype) { return info(dtype).bytes; }
[[nodiscard]] constexpr bool is_floating(DType dtype) { return dtype >= DType::Float16; }

/// The smallest type that holds the values of both, by PyTorch's rules: any float outranks any integer.
[[nodiscard]] DType promote(DType a, DType b);

std::ostream& operator<<(std::ostream& out, DType dtype);

/// A C++ type that tensors can hold.
template <class T>
concept Element =
    (std::is_arithmetic_v<T> && sizeof(T) <= 8) || std::is_same_v<T, Half> || std::is_same_v<T, BFloat16>;

template <Element T>
inline constexpr DType dtype_of = [] {
  if (std::is_same_v<T, bool>) return DType::Bool;
  if (std::is_same_v<T, Half>) return DType::Float16;
  if (std::is_same_v<T, BFloat16>) return DType::BFloat16;
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? DType::Float32 : DType::Float64;
  const DType narrowest = std::is_signed_v<T> ? DType::Int8 : DType::UInt8;
  return static_cast<DType>(static_cast<int>(narrowest) + std::countr_zero(sizeof(T)));
}();

/// A plain number given to an operation. It adapts to the tensor that it meets: `half_tensor * 2.0` stays
/// float16.
class Scalar {
 public:
  template <class T>
    requires std::is_arithmetic_v<T>
  Scalar(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      real_ = value;
      dtype_ = DType::Float64;
    } else {
      integer_ = static_cast<std::int64_t>(value);
      dtype_ = std::is_same_v<T, bool> ? DType::Bool : DType::Int64;
      if (std::is_unsigned_v<T> && integer_ < 0) dtype_ = DType::UInt64;
    }
  }

  /// Bool, Int64 or Float64; UInt64 for an integer that is too large for Int64.
  [[nodiscard]] DType dtype() const { return dtype_; }
  /// The type of a tensor made from this number alone: as `dtype`, but Float32 for a real number.
  [[nodiscard]] DType default_dtype() const { return is_floating(dtype_) ? DType::Float32 : dtype_; }
  /// Whether the number is within the range of `dtype`. Bool and the floating types take any number.
  [[nodiscard]] bool fits(DType dtype) const;
  /// Converts the number to `dtype` and stores it at `element`.
  void write(void* element, DType dtype) const;

 private:
  union {
    std::int64_t integer_;
    double real_;
  };
  DType dtype_;
};

std::ostream& operator<<(std::ostream& out, Scalar number);

}  // namespace tdict
