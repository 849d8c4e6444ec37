// Transcendental functions on runs of elements. Highway includes this once for each instruction set.
#if defined(TDICT_CPU_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TDICT_CPU_MATH_INL
#undef TDICT_CPU_MATH_INL
#else
#define TDICT_CPU_MATH_INL
#endif

#include <hwy/contrib/math/math-inl.h>

#include "cpu/blocks.hpp"
#include "cpu/vectors-inl.hpp"
#include "kernel/functions.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

template <UnaryOp Op>
HWY_INLINE Vector<float> approximate(Vector<float> x) {
  using enum UnaryOp;
  const hn::ScalableTag<float> tag;
  if constexpr (Op == Exp) return hn::Exp(tag, x);
  if constexpr (Op == Log) return hn::Log(tag, x);
  if constexpr (Op == Sin) return hn::Sin(tag, x);
  if constexpr (Op == Cos) return hn::Cos(tag, x);
  if constexpr (Op == Tanh) return hn::Tanh(tag, x);
  if constexpr (Op == Sigmoid) return hn::Div(splat(1.F), hn::Add(splat(1.F), hn::Exp(tag, hn::Neg(x))));
}

/// Whether `approximate` is good to a few units in the last place for the first `count` lanes.
template <UnaryOp Op>
HWY_INLINE bool can_approximate(Vector<float> x, std::int64_t count) {
  using Limits = std::numeric_limits<float>;
  constexpr bool kExponential = Op == UnaryOp::Exp || Op == UnaryOp::Sigmoid;
  constexpr float kHigh = kExponential ? 88 : Op == UnaryOp::Log ? Limits::max() : 39000;
  constexpr float kLow = Op == UnaryOp::Exp   ? -Limits::infinity()
                         : Op == UnaryOp::Log ? Limits::min()
                                              : -kHigh;
  const hn::ScalableTag<float> tag;
  const auto inside = hn::And(hn::Ge(x, splat(kLow)), hn::Le(x, splat(kHigh)));
  return count >= kLanes<float> ? hn::AllTrue(tag, inside)
                                : hn::AllFalse(tag, hn::AndNot(inside, hn::FirstN(tag, count)));
}

template <UnaryOp Op, class T>
HWY_NOINLINE void evaluate_each(T* out, const T* in, std::int64_t count) {
  TDICT_INDEPENDENT
  for (std::int64_t i = 0; i < count; ++i) out[i] = evaluate<Op>(in[i]);
}

/// `out[i] = Op(in[i])`, where `out` may be `in`. Infinities, NaN and doubles are left to the C library.
template <UnaryOp Op, class T>
void evaluate_run(T* out, const T* in, std::int64_t count) {
  if constexpr (Op >= UnaryOp::Exp && std::is_same_v<T, float> && kLanes<float> > 1) {
    for (std::int64_t i = 0; i < count; i += kLanes<T>) {
      const Vector<T> x = load(in + i, count - i);
      if (can_approximate<Op>(x, count - i)) [[likely]] {
        store(approximate<Op>(x), out + i, count - i);
      } else {
        evaluate_each<Op>(out + i, in + i, std::min(kLanes<T>, count - i));
      }
    }
  } else {
    evaluate_each<Op>(out, in, count);
  }
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
