// Transcendental functions on runs of elements. Highway includes this once for each instruction set.
#if defined(TDICT_CPU_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TDICT_CPU_MATH_INL
#undef TDICT_CPU_MATH_INL
#else
#define TDICT_CPU_MATH_INL
#endif

#include <hwy/contrib/math/math-inl.h>

#include <numbers>

#include "cpu/blocks.hpp"
#include "cpu/vectors-inl.hpp"
#include "kernel/functions.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

// exp is a normal float up to the first bound either way, and rounds to zero below the second.
inline constexpr float kExpNormal = 87;
inline constexpr float kExpZero = -104;

/// `2^n * exp(r)` with a small `r`. It takes half the instructions of Highway's, which also covers subnormal
/// results, and softmax spends most of its time here.
HWY_INLINE Vector<float> normal_exp(Vector<float> x) {
  constexpr float kLn2High = 0x1.63p-1F;  // Short enough for `n` times it to be exact.
  constexpr auto kLn2Low = static_cast<float>(std::numbers::ln2 - kLn2High);
  const Vector<float> n = hn::Round(hn::Mul(x, splat(std::numbers::log2e_v<float>)));
  const Vector<float> r = hn::NegMulAdd(n, splat(kLn2Low), hn::NegMulAdd(n, splat(kLn2High), x));
  Vector<float> series = splat(1.F / 5040);
  for (const float factorial : {720.F, 120.F, 24.F, 6.F, 2.F, 1.F, 1.F}) {
    series = hn::MulAdd(series, r, splat(1 / factorial));
  }
  const hn::ScalableTag<std::int32_t> integers;
  const auto exponent = hn::ShiftLeft<23>(hn::ConvertTo(integers, n));
  return hn::BitCast(hn::ScalableTag<float>(), hn::Add(hn::BitCast(integers, series), exponent));
}

template <UnaryOp Op>
HWY_INLINE Vector<float> approximate(Vector<float> x) {
  using enum UnaryOp;
  const hn::ScalableTag<float> tag;
  if constexpr (Op == Exp) return hn::IfThenZeroElse(hn::Lt(x, splat(kExpZero)), normal_exp(x));
  if constexpr (Op == Log) return hn::Log(tag, x);
  if constexpr (Op == Sin) return hn::Sin(tag, x);
  if constexpr (Op == Cos) return hn::Cos(tag, x);
  if constexpr (Op == Tanh) return hn::Tanh(tag, x);
  if constexpr (Op == Sigmoid) return hn::Div(splat(1.F), hn::Add(splat(1.F), normal_exp(hn::Neg(x))));
}

/// Whether `approximate` is good to a few units in the last place for the first `count` lanes.
template <UnaryOp Op>
HWY_INLINE bool can_approximate(Vector<float> x, std::int64_t count) {
  using Limits = std::numeric_limits<float>;
  constexpr bool kExponential = Op == UnaryOp::Exp || Op == UnaryOp::Sigmoid;
  constexpr float kHigh = kExponential ? kExpNormal : Op == UnaryOp::Log ? Limits::max() : 39000;
  constexpr float kLow = Op == UnaryOp::Log ? Limits::min() : -kHigh;
  const hn::ScalableTag<float> tag;
  auto inside = hn::And(hn::Ge(x, splat(kLow)), hn::Le(x, splat(kHigh)));
  if constexpr (Op == UnaryOp::Exp) inside = hn::Or(inside, hn::Lt(x, splat(kExpZero)));
  return count >= kLanes<float> ? hn::AllTrue(tag, inside)
                                : hn::AllFalse(tag, hn::AndNot(inside, hn::FirstN(tag, count)));
}

template <UnaryOp Op, class T>
HWY_NOINLINE void evaluate_each(T* out, const T* in, std::int64_t count) {
  TDICT_INDEPENDENT
  for (std::int64_t i = 0; i < count; ++i) out[i] = evaluate<Op>(in[i]);
}

template <UnaryOp Op>
HWY_INLINE void evaluate_vector(float* out, const float* in, std::int64_t count) {
  const Vector<float> x = load(in, count);
  if (can_approximate<Op>(x, count)) [[likely]] {
    store(approximate<Op>(x), out, count);
  } else {
    evaluate_each<Op>(out, in, count);
  }
}

/// `out[i] = Op(in[i])`, where `out` may be `in`. Extreme values and doubles are left to the C library.
template <UnaryOp Op, class T>
void evaluate_run(T* out, const T* in, std::int64_t count) {
  if constexpr (Op >= UnaryOp::Exp && std::is_same_v<T, float> && kLanes<float> > 1) {
    std::int64_t i = 0;
    for (; i + kLanes<T> <= count; i += kLanes<T>) evaluate_vector<Op>(out + i, in + i, kLanes<T>);
    if (i < count) evaluate_vector<Op>(out + i, in + i, count - i);
  } else {
    evaluate_each<Op>(out, in, count);
  }
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
