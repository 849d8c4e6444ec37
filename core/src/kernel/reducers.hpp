// Each reduction as an associative operation, so that a back end may split the elements as it likes.
//
// A reducer lifts elements into a `State`, combines states starting from `kIdentity`, and finishes with an
// `Output`.
#pragma once

#include "kernel/functions.hpp"

namespace tdict::kernel {

/// Sum, product and mean, accumulated in 64 bits.
template <ReduceOp Op, class T>
struct Accumulate {
  using State = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;
  using Output = std::conditional_t<std::is_integral_v<T>, std::int64_t, T>;
  static constexpr State kIdentity = Op == ReduceOp::Product ? 1 : 0;

  static State lift(T x, std::int64_t /*position*/) { return x; }
  static State combine(State a, State b) {
    return evaluate<(Op == ReduceOp::Product ? BinaryOp::Multiply : BinaryOp::Add)>(a, b);
  }
  static Output finish(State total, std::int64_t count) {
    return static_cast<Output>(Op == ReduceOp::Mean ? total / static_cast<State>(count) : total);
  }
};

template <bool Largest, class T>
struct Extreme {
  using State = T;
  using Output = T;
  using Limits = std::numeric_limits<T>;
  static constexpr T kHighest = Limits::has_infinity ? Limits::infinity() : Limits::max();
  static constexpr T kLowest = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  static constexpr State kIdentity = Largest ? kLowest : kHighest;

  static State lift(T x, std::int64_t /*position*/) { return x; }
  static State combine(T a, T b) { return evaluate<(Largest ? BinaryOp::Maximum : BinaryOp::Minimum)>(a, b); }
  static Output finish(State best, std::int64_t /*count*/) { return best; }
};

template <bool Largest, class T>
struct ExtremePosition {
  struct State {
    T value;
    std::int64_t position;
  };
  using Output = std::int64_t;
  static constexpr State kIdentity{Extreme<Largest, T>::kIdentity, std::numeric_limits<std::int64_t>::max()};

  static State lift(T x, std::int64_t position) { return {x, position}; }
  static State combine(State a, State b) {
    if (Largest ? a.value > b.value : a.value < b.value) return a;
    if (Largest ? b.value > a.value : b.value < a.value) return b;
    if (std::isnan(a.value) != std::isnan(b.value)) return std::isnan(a.value) ? a : b;
    return a.position < b.position ? a : b;
  }
  static Output finish(State best, std::int64_t /*count*/) { return best.position; }
};

}  // namespace tdict::kernel
