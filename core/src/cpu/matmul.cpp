// Batches of matrix products.
#include "base/convert.hpp"
#include "cpu/blocks.hpp"
#include "kernel/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/matmul.cpp"
#include <hwy/foreach_target.h>

#include "cpu/gemm-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

template <class T>
void multiply_plainly(const Product<T>& p) {
  for (std::int64_t row = 0; row < p.rows; ++row) {
    for (std::int64_t column = 0; column < p.columns; ++column) {
      auto sum = wrapping(p.bias ? p.bias[column] : T{});
      for (std::int64_t k = 0; k < p.depth; ++k) sum += wrapping(p.a(row, k)) * wrapping(p.b(k, column));
      p.c[row * p.c_stride + column] = static_cast<T>(sum);
    }
  }
}

template <class T>
void multiply_batch(const Tensor& out, const Tensor& a, const Tensor& b, const Tensor& bias) {
  const auto matrix = [](const Tensor& x) {
    return Matrix<T>{nullptr, x.strides()[x.rank() - 2], x.strides().back()};
  };
  const std::int64_t columns = out.shape().back();
  const Product<T> shared{out.shape()[out.rank() - 2],
                          columns,
                          a.shape().back(),
                          matrix(a),
                          matrix(b),
                          nullptr,
                          nullptr,
                          columns};
  auto multiply = multiply_plainly<T>;
  if constexpr (std::is_floating_point_v<T>) {
    constexpr std::int64_t kTiny = 32;
    if (shared.depth > kTiny / (shared.rows * columns)) multiply = multiply_real<T>;
  }

  for_each_block(Loop({&out, &a, &b, &bias}, 2), shared.cost(), [&](const Block& block) {
    Product<T> p = shared;
    for (std::int64_t r = 0; r < block.rows.size; ++r) {
      for (std::int64_t c = 0; c < block.columns.size; ++c) {
        p.c = block.at<T>(0, r, c);
        p.a.data = block.at<T>(1, r, c);
        p.b.data = block.at<T>(2, r, c);
        p.bias = block.at<T>(3, r, c);
        multiply(p);
      }
    }
  });
}

void matmul_impl(const Tensor& out, const Tensor& a, const Tensor& b, const Tensor& bias) {
  detail::visit_compute_type(out.dtype(), [&]<class T>() { multiply_batch<T>(out, a, b, bias); });
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdict::kernel {

HWY_EXPORT(matmul_impl);

void matmul(const Tensor& out, const Tensor& a, const Tensor& b, const Tensor& bias) {
  if (out.numel() > 0) HWY_DYNAMIC_DISPATCH(matmul_impl)(out, a, b, bias);
}

}  // namespace tdict::kernel
#endif
