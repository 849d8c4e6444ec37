#include "tdict/elementwise.hpp"

#include "tensor/arithmetic.hpp"

namespace tdict {

using detail::binary;
using detail::unary;
using kernel::BinaryOp;
using kernel::UnaryOp;

namespace {

const Tensor& checked_update(BinaryOp op, const Tensor& target, const Operand& other) {
  detail::check_update(op, target, other);
  detail::update(op, target, other);
  return target;
}

}  // namespace

Tensor operator+(const Operand& a, const Operand& b) { return binary(BinaryOp::Add, a, b); }
Tensor operator-(const Operand& a, const Operand& b) { return binary(BinaryOp::Subtract, a, b); }
Tensor operator*(const Operand& a, const Operand& b) { return binary(BinaryOp::Multiply, a, b); }
Tensor operator/(const Operand& a, const Operand& b) { return binary(BinaryOp::Divide, a, b); }
Tensor operator%(const Operand& a, const Operand& b) { return binary(BinaryOp::Remainder, a, b); }
Tensor minimum(const Operand& a, const Operand& b) { return binary(BinaryOp::Minimum, a, b); }
Tensor maximum(const Operand& a, const Operand& b) { return binary(BinaryOp::Maximum, a, b); }
Tensor clamp(const Tensor& x, const Operand& low, const Operand& high) {
  return minimum(maximum(x, low), high);
}

Tensor pow(const Operand& base, const Operand& exponent) {
  // The square is by far the commonest power, and a multiplication is many times faster.
  if (base.tensor() && is_floating(base.tensor()->dtype()) && !exponent.tensor()) {
    double value = 0;
    exponent.number().write(&value, DType::Float64);
    if (value == 2) return base * base;
  }
  return binary(BinaryOp::Power, base, exponent);
}

const Tensor& operator+=(const Tensor& a, const Operand& b) { return checked_update(BinaryOp::Add, a, b); }
const Tensor& operator-=(const Tensor& a, const Operand& b) {
  return checked_update(BinaryOp::Subtract, a, b);
}
const Tensor& operator*=(const Tensor& a, const Operand& b) {
  return checked_update(BinaryOp::Multiply, a, b);
}
const Tensor& operator/=(const Tensor& a, const Operand& b) { return checked_update(BinaryOp::Divide, a, b); }

Tensor operator==(const Operand& a, const Operand& b) { return binary(BinaryOp::Equal, a, b); }
Tensor operator!=(const Operand& a, const Operand& b) { return binary(BinaryOp::NotEqual, a, b); }
Tensor operator<(const Operand& a, const Operand& b) { return binary(BinaryOp::Less, a, b); }
Tensor operator<=(const Operand& a, const Operand& b) { return binary(BinaryOp::LessEqual, a, b); }
Tensor operator>(const Operand& a, const Operand& b) { return b < a; }
Tensor operator>=(const Operand& a, const Operand& b) { return b <= a; }

Tensor operator&(const Operand& a, const Operand& b) { return binary(BinaryOp::And, a, b); }
Tensor operator|(const Operand& a, const Operand& b) { return binary(BinaryOp::Or, a, b); }
Tensor operator^(const Operand& a, const Operand& b) { return binary(BinaryOp::Xor, a, b); }
Tensor operator~(const Tensor& x) { return x.dtype() == DType::Bool ? x == 0 : x ^ -1; }

Tensor where(const Tensor& condition, const Operand& a, const Operand& b) {
  return detail::choose(condition, a, b);
}

Tensor operator-(const Tensor& x) { return unary(UnaryOp::Negate, x); }
Tensor abs(const Tensor& x) { return unary(UnaryOp::Abs, x); }
Tensor relu(const Tensor& x) { return unary(UnaryOp::Relu, x); }
Tensor floor(const Tensor& x) { return unary(UnaryOp::Floor, x); }
Tensor ceil(const Tensor& x) { return unary(UnaryOp::Ceil, x); }
Tensor round(const Tensor& x) { return unary(UnaryOp::Round, x); }
Tensor sqrt(const Tensor& x) { return unary(UnaryOp::Sqrt, x); }
Tensor exp(const Tensor& x) { return unary(UnaryOp::Exp, x); }
Tensor log(const Tensor& x) { return unary(UnaryOp::Log, x); }
Tensor sin(const Tensor& x) { return unary(UnaryOp::Sin, x); }
Tensor cos(const Tensor& x) { return unary(UnaryOp::Cos, x); }
Tensor tanh(const Tensor& x) { return unary(UnaryOp::Tanh, x); }
Tensor sigmoid(const Tensor& x) { return unary(UnaryOp::Sigmoid, x); }

}  // namespace tdict
