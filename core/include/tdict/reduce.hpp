// Operations that combine the elements along some dimensions.
#pragma once

#include <optional>

#include "tdict/tensor.hpp"

namespace tdict {

/// The dimensions to reduce: one, a braced list, or by default all.
class Axes {
 public:
  Axes() = default;
  Axes(std::int64_t dim) : dims_(Shape{dim}) {}
  Axes(std::initializer_list<std::int64_t> dims) : dims_(dims) {}
  Axes(const Shape& dims) : dims_(dims) {}

  /// The chosen dimensions of `shape`, as a set of bits. Throws if one is out of range or named twice.
  [[nodiscard]] std::uint32_t resolve(std::string_view operation, Dims shape) const;

 private:
  std::optional<Shape> dims_;
};

/// Whether reduced dimensions go, or stay with size 1.
enum class KeepDims : std::uint8_t { No, Yes };

/// Bools and integers give int64. Running totals of floats are float64, so errors do not grow with the
/// length.
[[nodiscard]] Tensor sum(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);
[[nodiscard]] Tensor prod(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);

/// Bools and integers give float32. `var` and `stddev` divide by one less than the count.
[[nodiscard]] Tensor mean(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);
[[nodiscard]] Tensor var(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);
[[nodiscard]] Tensor stddev(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);

/// NaN wins. These and the next two throw if there is nothing to choose from.
[[nodiscard]] Tensor min(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);
[[nodiscard]] Tensor max(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);
/// The first such position, counted in row-major order over the reduced dimensions.
[[nodiscard]] Tensor argmin(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);
[[nodiscard]] Tensor argmax(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);

/// Whether any, or all, elements are not zero.
[[nodiscard]] Tensor any_of(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);
[[nodiscard]] Tensor all_of(const Tensor& x, const Axes& axes = {}, KeepDims keep = KeepDims::No);

/// Whether the shapes and all values are equal. The types may differ. NaN equals nothing.
[[nodiscard]] bool equal(const Tensor& a, const Tensor& b);
/// Whether the shapes are equal and everywhere `|a - b| <= absolute + relative * |b|`.
[[nodiscard]] bool allclose(const Tensor& a, const Tensor& b, double relative = 1e-5, double absolute = 1e-8);

}  // namespace tdict
