// The two 16-bit floating-point formats. They only store values; arithmetic happens in float.
#pragma once

#include <bit>
#include <cstdint>

namespace tdict {

/// IEEE 754 binary16. Conversion from float rounds to the nearest value, ties to even.
struct Half {
  std::uint16_t bits;

  Half() = default;
  constexpr explicit Half(float value) : bits(encode(std::bit_cast<std::uint32_t>(value))) {}

  constexpr explicit operator float() const {
    const std::uint32_t sign = static_cast<std::uint32_t>(bits & 0x8000) << 16;
    const std::uint32_t shifted = static_cast<std::uint32_t>(bits & 0x7FFF) << 13;
    // One multiplication corrects the exponent's bias and normalises subnormals.
    const auto finite = std::bit_cast<std::uint32_t>(std::bit_cast<float>(shifted) * 0x1p112F);
    return std::bit_cast<float>(sign | ((bits & 0x7C00) == 0x7C00 ? shifted | 0x7F800000 : finite));
  }

 private:
  static constexpr std::uint16_t encode(std::uint32_t single) {
    const std::uint32_t sign = (single >> 16) & 0x8000;
    const std::uint32_t magnitude = single & 0x7FFFFFFF;
    // Floats near 0.5 are as far apart as subnormal halves, so the addition does the rounding.
    const std::uint32_t subnormal = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + 0.5F);
    const std::uint32_t normal = (magnitude - (112U << 23) + 0xFFF + ((magnitude >> 13) & 1)) >> 13;
    const std::uint32_t finite = magnitude < (113U << 23) ? subnormal & 0x7FF : normal;
    const std::uint32_t special = magnitude > 0x7F800000 ? 0x7E00 : 0x7C00;
    return static_cast<std::uint16_t>(sign | (magnitude >= (143U << 23) ? special : finite));
  }
};

/// The upper half of a float. Conversion from float rounds to the nearest value, ties to even.
struct BFloat16 {
  std::uint16_t bits;

  BFloat16() = default;
  constexpr explicit BFloat16(float value) : bits(encode(std::bit_cast<std::uint32_t>(value))) {}

  constexpr explicit operator float() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << 16);
  }

 private:
  static constexpr std::uint16_t encode(std::uint32_t single) {
    const bool is_nan = (single & 0x7FFFFFFF) > 0x7F800000;
    return static_cast<std::uint16_t>(is_nan ? 0x7FC0 : (single + 0x7FFF + ((single >> 16) & 1)) >> 16);
  }
};

}  // namespace tdict
