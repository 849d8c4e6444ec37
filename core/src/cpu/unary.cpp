// Elementwise kernels of one input.
#include "base/convert.hpp"
#include "cpu/kernel_table.hpp"
#include "kernel/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/unary.cpp"
#include <hwy/foreach_target.h>

#include "cpu/math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

/// The output is dense, so a strided input is first gathered into it.
template <UnaryOp Op, class T>
void unary_block(const Block& block) {
  const std::int64_t count = block.columns.size;
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    T* out = block.row<T>(0, r).data;
    const Row<T> in = block.row<T>(1, r);
    if (in.stride != 1) {
      for (std::int64_t i = 0; i < count; ++i) out[i] = in[i];
    }
    evaluate_run<Op>(out, in.stride == 1 ? in.data : out, count);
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
  for_each_block(Loop({&out, &in}), needs_real(op) ? 4 : 1,
                 HWY_DYNAMIC_DISPATCH(choose_unary)(op, in.dtype()));
}

}  // namespace tdict::kernel
#endif
