// Softmax and layer norm. The loops run over rows, which are the bodies' to go through.
#include "base/convert.hpp"
#include "kernel/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/normalize.cpp"
#include <hwy/foreach_target.h>

#include "cpu/math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

/// The first `count` lanes of `vector`, and `other` in the rest.
template <class T>
HWY_INLINE Vector<T> first_lanes(Vector<T> vector, std::int64_t count, T other) {
  if (count >= kLanes<T>) return vector;
  return hn::IfThenElse(hn::FirstN(hn::ScalableTag<T>(), count), vector, splat(other));
}

/// The sum of `row[i] - center`, or of its squares. Partial sums are short, so a long row loses no accuracy.
template <bool Squares, class T>
HWY_INLINE double sum_about(const T* row, std::int64_t width, T center) {
  constexpr std::int64_t kPartial = 64 * kLanes<T>;
  double total = 0;
  for (std::int64_t start = 0; start < width; start += kPartial) {
    Vector<T> sum = splat<T>(0);
    for (std::int64_t i = start; i < std::min(start + kPartial, width); i += kLanes<T>) {
      const Vector<T> x = first_lanes<T>(hn::Sub(load(row + i, width - i), splat(center)), width - i, 0);
      sum = Squares ? hn::MulAdd(x, x, sum) : hn::Add(sum, x);
    }
    total += sum_lanes<T>(sum);
  }
  return total;
}

template <class T>
HWY_INLINE void subtract_largest(T* out, const T* in, std::int64_t width) {
  Vector<T> largest = splat(in[0]);
  for (std::int64_t i = 0; i < width; i += kLanes<T>) {
    largest = hn::Max(largest, first_lanes(load(in + i, width - i), width - i, in[0]));
  }
  largest = hn::MaxOfLanes(hn::ScalableTag<T>(), largest);
  for (std::int64_t i = 0; i < width; i += kLanes<T>) {
    store(hn::Sub(load(in + i, width - i), largest), out + i, width - i);
  }
}

template <class T>
HWY_INLINE void divide_by_sum(T* row, std::int64_t width) {
  const Vector<T> scale = splat(1 / static_cast<T>(sum_about<false, T>(row, width, 0)));
  for (std::int64_t i = 0; i < width; i += kLanes<T>) {
    store(hn::Mul(load(row + i, width - i), scale), row + i, width - i);
  }
}

template <class T>
void softmax_block(const Block& block, std::int64_t width) {
  // Short rows go through exp together, to fill the vectors; they are adjacent in the output.
  const std::int64_t group = std::max<std::int64_t>(2048 / width, 1);
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    const Row<T> out = block.row<T>(0, r);
    const Row<T> in = block.row<T>(1, r);
    for (std::int64_t first = 0; first < block.columns.size; first += group) {
      const std::int64_t last = std::min(first + group, block.columns.size);
      for (std::int64_t i = first; i < last; ++i) subtract_largest(&out[i], &in[i], width);
      evaluate_run<UnaryOp::Exp>(&out[first], &out[first], (last - first) * width);
      for (std::int64_t i = first; i < last; ++i) divide_by_sum(&out[i], width);
    }
  }
}

template <class T>
HWY_INLINE void layer_norm_row(T* out, const T* in, const T* weight, const T* bias, std::int64_t width,
                               double epsilon) {
  const double share = 1 / static_cast<double>(width);
  const auto mean = static_cast<T>(sum_about<false, T>(in, width, 0) * share);
  const auto variance = static_cast<T>(sum_about<true>(in, width, mean) * share + epsilon);
  const Vector<T> scale = splat(1 / std::sqrt(variance));
  for (std::int64_t i = 0; i < width; i += kLanes<T>) {
    Vector<T> x = hn::Mul(hn::Sub(load(in + i, width - i), splat(mean)), scale);
    if (weight) x = hn::Mul(x, load(weight + i, width - i));
    if (bias) x = hn::Add(x, load(bias + i, width - i));
    store(x, out + i, width - i);
  }
}

template <class T>
void layer_norm_block(const Block& block, std::int64_t width, double epsilon) {
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    for (std::int64_t c = 0; c < block.columns.size; ++c) {
      layer_norm_row(block.at<T>(0, r, c), block.at<T>(1, r, c), block.at<T>(2, r, c), block.at<T>(3, r, c),
                     width, epsilon);
    }
  }
}

void softmax_impl(const Tensor& out, const Tensor& in) {
  const std::int64_t width = out.shape().back();
  detail::visit_real_type(out.dtype(), [&]<class T>() {
    for_each_block(Loop({&out, &in}, 1), 4 * width,
                   [&](const Block& block) { softmax_block<T>(block, width); });
  });
}

void layer_norm_impl(const Tensor& out, const Tensor& in, const Tensor& weight, const Tensor& bias,
                     double epsilon) {
  const std::int64_t width = out.shape().back();
  detail::visit_real_type(out.dtype(), [&]<class T>() {
    for_each_block(Loop({&out, &in, &weight, &bias}, 1), 2 * width,
                   [&](const Block& block) { layer_norm_block<T>(block, width, epsilon); });
  });
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdict::kernel {

HWY_EXPORT(softmax_impl);
HWY_EXPORT(layer_norm_impl);

void softmax(const Tensor& out, const Tensor& in) { HWY_DYNAMIC_DISPATCH(softmax_impl)(out, in); }

void layer_norm(const Tensor& out, const Tensor& in, const Tensor& weight, const Tensor& bias,
                double epsilon) {
  HWY_DYNAMIC_DISPATCH(layer_norm_impl)(out, in, weight, bias, epsilon);
}

}  // namespace tdict::kernel
#endif
