// Joining tensors. The result is allocated once, and each input is copied once, straight to its place.
#pragma once

#include "tdict/tensor.hpp"

namespace tdict {

/// Lines up one or more tensors of equal shape along a new dimension. Mixed types are promoted.
[[nodiscard]] Tensor stack(Span<Tensor> inputs, std::int64_t dim = 0);

/// Joins one or more tensors whose shapes differ at most along `dim`. Mixed types are promoted.
[[nodiscard]] Tensor cat(Span<Tensor> inputs, std::int64_t dim = 0);

/// These write to `out`, which must have the shape of the result and may have any strides and type.
/// An input that overlaps `out` is set aside first.
void stack(Span<Tensor> inputs, std::int64_t dim, const Tensor& out);
void cat(Span<Tensor> inputs, std::int64_t dim, const Tensor& out);

}  // namespace tdict
