// Joining, filling, comparing and arithmetic for whole dicts.
#pragma once

#include <concepts>

#include "tdict/elementwise.hpp"
#include "tdict/value.hpp"

namespace tdict {

/// Stacks or joins every entry along a batch dimension. The inputs must have the same keys, in any order.
[[nodiscard]] TensorDict stack(Span<TensorDict> inputs, std::int64_t dim = 0);
[[nodiscard]] TensorDict cat(Span<TensorDict> inputs, std::int64_t dim = 0);

/// These write into the entries of `out`, which must have the batch shape of the result.
void stack(Span<TensorDict> inputs, std::int64_t dim, const TensorDict& out);
void cat(Span<TensorDict> inputs, std::int64_t dim, const TensorDict& out);

/// Presents dicts of equal batch shape as one, with a new batch dimension, and copies nothing.
///
/// The members may differ in their keys and in the shapes of their leaves. The stack lists the keys that all
/// of them have. Reading a leaf stacks a copy, and throws if the shapes differ. Writing, indexing, `apply`,
/// `clone` and saving work member by member, private keys included, and indexing along the new dimension
/// gives the members themselves. Reshaping, `stack` and `cat` go through `to_dense`.
[[nodiscard]] TensorDict lazy_stack(Span<TensorDict> members, std::int64_t dim = 0);

/// New tensors of the same shapes and types. Non-tensor values are carried over.
[[nodiscard]] TensorDict empty_like(const TensorDict& like);
[[nodiscard]] TensorDict zeros_like(const TensorDict& like);
[[nodiscard]] TensorDict ones_like(const TensorDict& like);
[[nodiscard]] TensorDict full_like(const TensorDict& like, Scalar value);

/// Whether the batch shapes, keys and values are equal. The order of the keys does not matter.
[[nodiscard]] bool equal(const TensorDict& a, const TensorDict& b);
/// As `equal`, with the tolerance of `allclose` for tensors.
[[nodiscard]] bool allclose(const TensorDict& a, const TensorDict& b, double relative = 1e-5,
                            double absolute = 1e-8);

/// One side of dict arithmetic: a dict, a number, or a tensor that lines up with the batch dimensions, such
/// as one weight for each row. It borrows its argument, so do not store one.
class DictOperand {
 public:
  DictOperand(const TensorDict& dict) : dict_(&dict) {}
  template <std::convertible_to<Operand> T>
  DictOperand(const T& other) : other_(other) {}

  /// Null unless the operand is a dict.
  [[nodiscard]] const TensorDict* dict() const { return dict_; }
  [[nodiscard]] const Operand& other() const { return other_; }

 private:
  const TensorDict* dict_ = nullptr;
  Operand other_ = 0;
};

namespace detail {
enum class Arithmetic : std::uint8_t { Add, Subtract, Multiply, Divide };
[[nodiscard]] TensorDict combine(Arithmetic operation, const DictOperand& a, const DictOperand& b);

template <class A, class B>
concept DictOperands = (std::same_as<A, TensorDict> && std::convertible_to<B, DictOperand>) ||
                       (std::same_as<B, TensorDict> && std::convertible_to<A, DictOperand>);
}  // namespace detail

/// Arithmetic on every tensor. Two dicts must have the same tensors' paths.
template <class A, class B>
  requires detail::DictOperands<A, B>
[[nodiscard]] TensorDict operator+(const A& a, const B& b) {
  return detail::combine(detail::Arithmetic::Add, a, b);
}
template <class A, class B>
  requires detail::DictOperands<A, B>
[[nodiscard]] TensorDict operator-(const A& a, const B& b) {
  return detail::combine(detail::Arithmetic::Subtract, a, b);
}
template <class A, class B>
  requires detail::DictOperands<A, B>
[[nodiscard]] TensorDict operator*(const A& a, const B& b) {
  return detail::combine(detail::Arithmetic::Multiply, a, b);
}
template <class A, class B>
  requires detail::DictOperands<A, B>
[[nodiscard]] TensorDict operator/(const A& a, const B& b) {
  return detail::combine(detail::Arithmetic::Divide, a, b);
}
[[nodiscard]] TensorDict operator-(const TensorDict& dict);

/// These write into the tensors of `a`: all of them or, if one cannot take its result, none.
/// A tensor that the tree holds several times, as an expanded lazy stack does, is changed that many times.
TensorDict& operator+=(TensorDict& a, const DictOperand& b);
TensorDict& operator-=(TensorDict& a, const DictOperand& b);
TensorDict& operator*=(TensorDict& a, const DictOperand& b);
TensorDict& operator/=(TensorDict& a, const DictOperand& b);

}  // namespace tdict
