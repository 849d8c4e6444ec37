#include "tdict/dtype.hpp"

#include <algorithm>
#include <cmath>

#include "base/convert.hpp"
#include "base/fail.hpp"

namespace tdict {

DType promote(DType a, DType b) {
  const auto [low, high] = std::minmax(a, b);
  if (low == DType::Float16 && high == DType::BFloat16) return DType::Float32;
  if (info(low).kind != DTypeKind::Unsigned || info(high).kind != DTypeKind::Signed) return high;
  switch (low) {
    case DType::UInt8: return std::max(high, DType::Int16);
    case DType::UInt16: return std::max(high, DType::Int32);
    case DType::UInt32: return DType::Int64;
    default: detail::fail("promote", "no type holds both ", a, " and ", b);
  }
}

std::ostream& operator<<(std::ostream& out, DType dtype) { return out << info(dtype).name; }

DType detail::compute_type(std::string_view operation, DType dtype) {
  switch (dtype) {
    case DType::Int8:
    case DType::Int16:
    case DType::UInt16: return DType::Int32;
    case DType::UInt32: return DType::Int64;
    case DType::Float16:
    case DType::BFloat16: return DType::Float32;
    case DType::UInt64: fail(operation, "uint64 is only stored and copied; convert it with to() first");
    default: return dtype;
  }
}

bool Scalar::fits(DType dtype) const {
  if (dtype == DType::Bool || is_floating(dtype)) return true;
  const bool is_signed = info(dtype).kind == DTypeKind::Signed;
  const int value_bits = 8 * size_of(dtype) - (is_signed ? 1 : 0);
  if (dtype_ == DType::Float64) {
    const double bound = std::ldexp(1.0, value_bits);
    return real_ < bound && real_ >= (is_signed ? -bound : 0);
  }
  if (dtype_ == DType::UInt64) return dtype == DType::UInt64;
  const std::int64_t excess = integer_ >> std::min(value_bits, 63);
  return excess == 0 || (is_signed && excess == -1);
}

void Scalar::write(void* element, DType dtype) const {
  detail::visit_dtype(dtype, [&]<class T>() {
    T& target = *static_cast<T*>(element);
    switch (dtype_) {
      case DType::Float64: target = detail::convert<T>(real_); break;
      case DType::UInt64: target = detail::convert<T>(static_cast<std::uint64_t>(integer_)); break;
      default: target = detail::convert<T>(integer_);
    }
  });
}

std::ostream& operator<<(std::ostream& out, Scalar number) {
  const auto as = [&]<class T>(T value) {
    number.write(&value, dtype_of<T>);
    return value;
  };
  switch (number.dtype()) {
    case DType::Bool: return out << (as(0) != 0 ? "true" : "false");
    case DType::UInt64: return out << as(std::uint64_t{});
    case DType::Int64: return out << as(std::int64_t{});
    default: return out << as(0.0);
  }
}

}  // namespace tdict
