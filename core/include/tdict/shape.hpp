// Shapes, and the checked arithmetic on them.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>

#include "tdict/small_vector.hpp"
#include "tdict/span.hpp"

namespace tdict {

/// Borrowed sizes or strides, one per dimension.
using Dims = Span<std::int64_t>;
/// Owned sizes or strides.
using Shape = SmallVector<std::int64_t, 6>;

/// The most dimensions that a tensor or a batch can have, counting one for each enclosing `vmap`.
inline constexpr int kMaxRank = 16;

[[nodiscard]] inline bool starts_with(Dims shape, Dims prefix) {
  if (shape.size() < prefix.size()) return false;
  for (std::int64_t i = 0; i < prefix.size(); ++i) {
    if (shape[i] != prefix[i]) return false;
  }
  return true;
}

[[nodiscard]] inline bool operator==(Dims a, Dims b) { return a.size() == b.size() && starts_with(a, b); }

/// Writes `[3, 4]`.
std::ostream& operator<<(std::ostream& out, Dims dims);

namespace detail {

/// The element count of a shape that `check_shape` has passed.
[[nodiscard]] inline std::int64_t product(Dims shape) {
  std::int64_t count = 1;
  for (const std::int64_t size : shape) count *= size;
  return count;
}

/// Throws unless the rank is allowed, no size is negative, and no stride or byte count can overflow.
void check_shape(std::string_view operation, Dims shape);

/// Turns a dimension of `shape` that may count from the end into one that counts from the start.
/// `added` is the number of dimensions that the operation is about to insert.
[[nodiscard]] int resolve_dim(std::string_view operation, std::int64_t dim, Dims shape, int added = 0);

/// `wanted` with its -1, if it has one, worked out. Throws unless it has as many elements as `shape`.
[[nodiscard]] Shape resolve_reshape(std::string_view operation, Dims shape, Dims wanted);

/// `shape` with dimensions `first` to `last` merged into one.
[[nodiscard]] Shape merge_dims(Dims shape, std::int64_t first, std::int64_t last);

/// `shape` with `count` dimensions from `position` replaced by `replacement`.
[[nodiscard]] Shape splice(Dims shape, std::int64_t position, std::int64_t count, Dims replacement);

/// Widens `shape` so that `other` broadcasts to it, by NumPy's rules.
void broadcast_into(std::string_view operation, Shape& shape, Dims other);

/// The lengths of pieces of `length` that cover dimension `dim`. The last may be shorter.
[[nodiscard]] Shape split_lengths(Dims shape, std::int64_t dim, std::int64_t length);

/// The lengths of at most `count` pieces that cover dimension `dim`, all equal but the last.
[[nodiscard]] Shape chunk_lengths(Dims shape, std::int64_t dim, std::int64_t count);

/// Throws unless `lengths` add up to the size of dimension `dim`.
void check_split(Dims shape, std::int64_t dim, Dims lengths);

}  // namespace detail
}  // namespace tdict
