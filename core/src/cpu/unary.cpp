// Elementwise kernels of one input.
#include "base/convert.hpp"
#include "cpu/dense_blocks.hpp"
#include "cpu/kernel_table.hpp"
#include "kernel/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/unary.cpp"
#include <hwy/foreach_target.h>

#include "cpu/math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

template <UnaryOp Op, class T>
void unary_block(const Block& block) {
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    evaluate_run<Op>(block.at<T>(0, r, 0), block.at<T>(1, r, 0), block.columns.size);
  }
}

BlockKernel choose_unary(UnaryOp op, DType dtype) {
  return detail::visit_compute_type(dtype, [&]<class T>() {
    return kernel_for<UnaryOp::Sigmoid>(op, []<UnaryOp Op>() -> BlockKernel {
      if constexpr (std::is_floating_point_v<T> || !needs_real(Op)) return unary_block<Op, T>;
      return nullptr;
    });
  });
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdict::kernel {

HWY_EXPORT(choose_unary);

void unary(UnaryOp op, const Tensor& out, const Tensor& in) {
  for_each_dense_block(Loop({&out, &in}), needs_real(op) ? 4 : 1,
                       HWY_DYNAMIC_DISPATCH(choose_unary)(op, in.dtype()));
}

}  // namespace tdict::kernel
#endif
