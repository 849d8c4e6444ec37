// The things that tensors and dicts are indexed with.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <variant>

#include "tdict/tensor.hpp"

namespace tdict {

/// Python's `start:stop:step`: negative bounds count from the end, and bounds past the end are clamped.
struct Slice {
  std::int64_t start = 0;
  std::int64_t stop = std::numeric_limits<std::int64_t>::max();
  std::int64_t step = 1;  ///< Must be positive.
};

struct Ellipsis {};
struct NewAxis {};

inline constexpr Slice all;          ///< Python's `:`.
inline constexpr Ellipsis ellipsis;  ///< Python's `...`.
inline constexpr NewAxis new_axis;   ///< Python's `None`.

/// An index list, as in `x(pick({2, 0, 2}))`.
[[nodiscard]] Tensor pick(Dims positions);

/// One part of an index. An integer tensor is a list of positions, and a bool tensor is a mask.
class Index {
 public:
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  Index(T position) : part_(static_cast<std::int64_t>(position)) {}
  Index(Slice slice) : part_(slice) {}
  Index(Ellipsis part) : part_(part) {}
  Index(NewAxis part) : part_(part) {}
  template <std::convertible_to<Tensor> T>
  Index(const T& tensor) : part_(std::in_place_type<Tensor>, tensor) {}

  /// The part if it is a `T`, else null.
  template <class T>
  [[nodiscard]] const T* get_if() const {
    return std::get_if<T>(&part_);
  }

 private:
  std::variant<std::int64_t, Slice, Ellipsis, NewAxis, Tensor> part_;
};

}  // namespace tdict
