// Operations on each element.
//
// Operands broadcast and their types are promoted as in PyTorch. Integers wrap on overflow. The 16-bit
// floats and the less common integers are computed in a wider type; uint64 has no arithmetic. A result keeps
// the memory order of a transposed operand.
#pragma once

#include "tdict/tensor.hpp"

namespace tdict {

[[nodiscard]] Tensor operator+(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator-(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator*(const Operand& a, const Operand& b);
/// True division: integers give float32.
[[nodiscard]] Tensor operator/(const Operand& a, const Operand& b);
/// Takes the sign of `b`, as in Python. An integer modulo 0 is 0.
[[nodiscard]] Tensor operator%(const Operand& a, const Operand& b);
[[nodiscard]] Tensor pow(const Operand& base, const Operand& exponent);
/// These three pass NaN on. Like `%` and `pow`, they throw for a number that an integer type cannot hold.
[[nodiscard]] Tensor minimum(const Operand& a, const Operand& b);
[[nodiscard]] Tensor maximum(const Operand& a, const Operand& b);
[[nodiscard]] Tensor clamp(const Tensor& x, const Operand& low, const Operand& high);

/// These write into `a`, whose shape and kind of type the result must fit. The two may overlap.
/// Indexing by a list or a mask gives a copy, so `x(mask) += 1` does not change `x`; use `index_put_`.
const Tensor& operator+=(const Tensor& a, const Operand& b);
const Tensor& operator-=(const Tensor& a, const Operand& b);
const Tensor& operator*=(const Tensor& a, const Operand& b);
const Tensor& operator/=(const Tensor& a, const Operand& b);

/// Comparisons give bool tensors; `equal` and `allclose` give one answer.
[[nodiscard]] Tensor operator==(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator!=(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator<(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator<=(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator>(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator>=(const Operand& a, const Operand& b);

/// Logical on bools, bitwise on integers.
[[nodiscard]] Tensor operator&(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator|(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator^(const Operand& a, const Operand& b);
[[nodiscard]] Tensor operator~(const Tensor& x);

/// `a` where the bool `condition` holds, and `b` elsewhere.
[[nodiscard]] Tensor where(const Tensor& condition, const Operand& a, const Operand& b);

[[nodiscard]] Tensor operator-(const Tensor& x);
[[nodiscard]] Tensor abs(const Tensor& x);
[[nodiscard]] Tensor relu(const Tensor& x);
[[nodiscard]] Tensor floor(const Tensor& x);
[[nodiscard]] Tensor ceil(const Tensor& x);
/// Halves go to the even neighbour.
[[nodiscard]] Tensor round(const Tensor& x);

/// Integers give float32.
[[nodiscard]] Tensor sqrt(const Tensor& x);
[[nodiscard]] Tensor exp(const Tensor& x);
[[nodiscard]] Tensor log(const Tensor& x);
[[nodiscard]] Tensor sin(const Tensor& x);
[[nodiscard]] Tensor cos(const Tensor& x);
[[nodiscard]] Tensor tanh(const Tensor& x);
[[nodiscard]] Tensor sigmoid(const Tensor& x);

}  // namespace tdict
