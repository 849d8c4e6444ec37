// Matrix products and the normalisations that neural networks are made of.
#pragma once

#include "tdict/tensor.hpp"

namespace tdict {

/// The product over the last two dimensions; the others broadcast. A vector counts as a row on the left and
/// as a column on the right. Mixed types are promoted.
[[nodiscard]] Tensor matmul(const Tensor& a, const Tensor& b);

/// `x · weightᵀ + bias` for `x` [..., in], `weight` [out, in] and an optional `bias` [out].
[[nodiscard]] Tensor linear(const Tensor& x, const Tensor& weight, const Tensor& bias = {});

/// `exp(x) / sum(exp(x))` along `dim`, without overflow. Needs a floating type.
[[nodiscard]] Tensor softmax(const Tensor& x, std::int64_t dim = -1);

/// Brings the last dimension to mean 0 and variance 1, then scales and shifts it by the optional `weight`
/// and `bias`, which have its size. Needs a floating type.
[[nodiscard]] Tensor layer_norm(const Tensor& x, const Tensor& weight = {}, const Tensor& bias = {},
                                double epsilon = 1e-5);

/// `softmax(query · keyᵀ / sqrt(width) + mask) · value` for `query` [..., n, width], `key` [..., m, width]
/// and `value` [..., m, any]. An optional bool `mask` says which pairs take part; a float one is added.
/// A query that takes part in no pair gives NaN.
[[nodiscard]] Tensor attention(const Tensor& query, const Tensor& key, const Tensor& value,
                               const Tensor& mask = {});

}  // namespace tdict
