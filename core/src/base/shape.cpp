#include "tdict/shape.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"

namespace tdict {

std::ostream& operator<<(std::ostream& out, Dims dims) {
  out << '[';
  for (std::int64_t i = 0; i < dims.size(); ++i) out << (i > 0 ? ", " : "") << dims[i];
  return out << ']';
}

namespace detail {
namespace {

// Leaves room to multiply by an element size and to add two such results.
constexpr std::int64_t kMaxElements = std::int64_t{1} << 58;

Shape equal_lengths(std::int64_t total, std::int64_t length) {
  Shape lengths;
  lengths.reserve(ceil_div(total, length));
  for (; total > length; total -= length) lengths.push_back(length);
  lengths.push_back(total);
  return lengths;
}

}  // namespace

void check_shape(std::string_view operation, Dims shape) {
  if (shape.size() > kMaxRank) fail(operation, "shape ", shape, " has more than ", kMaxRank, " dimensions");
  // A size of 0 counts as 1, because the strides of an empty tensor must not overflow either.
  std::int64_t span = 1;
  for (const std::int64_t size : shape) {
    if (size < 0) fail(operation, "shape ", shape, " has a negative size");
    if (size > 0 && (__builtin_mul_overflow(span, size, &span) || span > kMaxElements)) {
      fail(operation, "shape ", shape, " has too many elements");
    }
  }
}

int resolve_dim(std::string_view operation, std::int64_t dim, Dims shape, int added) {
  const std::int64_t rank = shape.size() + added;
  if (dim < -rank || dim >= rank) fail(operation, "dimension ", dim, " is out of range for shape ", shape);
  return static_cast<int>(dim < 0 ? dim + rank : dim);
}

Shape resolve_reshape(std::string_view operation, Dims shape, Dims wanted) {
  Shape resolved = wanted;
  std::int64_t* open = std::ranges::find(resolved, -1);
  if (open != resolved.end()) *open = 1;
  check_shape(operation, resolved);
  const std::int64_t known = product(resolved);
  if (open != resolved.end()) {
    if (known == 0) fail(operation, "the -1 in ", wanted, " could be any size");
    *open = product(shape) / known;
  }
  if (product(resolved) != product(shape)) fail(operation, "shape ", shape, " cannot become ", wanted);
  return resolved;
}

Shape splice(Dims shape, std::int64_t position, std::int64_t count, Dims replacement) {
  Shape result = shape.first(position);
  result.append(replacement);
  result.append(shape.from(position + count));
  return result;
}

Shape merge_dims(Dims shape, std::int64_t first, std::int64_t last) {
  if (shape.empty()) return merge_dims({1}, first, last);
  const int start = resolve_dim("flatten", first, shape);
  const int count = resolve_dim("flatten", last, shape) - start + 1;
  if (count < 1) fail("flatten", "dimension ", first, " comes after ", last, " in shape ", shape);
  return splice(shape, start, count, {product(shape.from(start).first(count))});
}

void broadcast_into(std::string_view operation, Shape& shape, Dims other) {
  if (shape == other) return;
  const Dims longer = shape.size() >= other.size() ? Dims(shape) : other;
  const Dims shorter = shape.size() >= other.size() ? other : Dims(shape);
  Shape result = longer;
  std::int64_t* size = result.end() - shorter.size();
  for (const std::int64_t given : shorter) {
    if (*size == 1) *size = given;
    if (given != 1 && given != *size) fail(operation, "shapes ", shape, " and ", other, " do not broadcast");
    ++size;
  }
  shape = std::move(result);
}

Shape split_lengths(Dims shape, std::int64_t dim, std::int64_t length) {
  const std::int64_t total = shape[resolve_dim("split", dim, shape)];
  if (length == 0 && total == 0) return {0};
  if (length <= 0) fail("split", "pieces of length ", length, " cannot cover dimension ", dim, " of ", shape);
  return equal_lengths(total, length);
}

Shape chunk_lengths(Dims shape, std::int64_t dim, std::int64_t count) {
  const std::int64_t total = shape[resolve_dim("chunk", dim, shape)];
  if (count <= 0) fail("chunk", "cannot cut shape ", shape, " into ", count, " pieces");
  return equal_lengths(total, std::max<std::int64_t>(ceil_div(total, count), 1));
}

void check_split(Dims shape, std::int64_t dim, Dims lengths) {
  std::int64_t left = shape[resolve_dim("split", dim, shape)];
  for (const std::int64_t length : lengths) left = length < 0 || length > left ? -1 : left - length;
  if (left != 0) fail("split", "lengths ", lengths, " do not add up to dimension ", dim, " of ", shape);
}

}  // namespace detail
}  // namespace tdict
