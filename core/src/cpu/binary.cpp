// Elementwise kernels of two and three inputs. The loops are plain, and are vectorised once for each
// instruction set.
#include "base/convert.hpp"
#include "cpu/dense_blocks.hpp"
#include "cpu/kernel_table.hpp"
#include "kernel/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/binary.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

/// The strides are constants so that each case becomes a vector loop of its own.
template <BinaryOp Op, int StrideA, int StrideB, class T>
HWY_INLINE void binary_run(ResultOf<Op, T>* out, const T* a, const T* b, std::int64_t count) {
  const T first_a = *a;
  const T first_b = *b;
  TDICT_INDEPENDENT
  for (std::int64_t i = 0; i < count; ++i) {
    out[i] = evaluate<Op>(StrideA == 0 ? first_a : a[i], StrideB == 0 ? first_b : b[i]);
  }
}

template <BinaryOp Op, class T>
void binary_block(const Block& block) {
  constexpr bool kVectorises = Op != BinaryOp::Remainder && Op != BinaryOp::Power;
  const std::int64_t count = block.columns.size;
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    auto* out = block.at<ResultOf<Op, T>>(0, r, 0);
    const Row<T> a = block.row<T>(1, r);
    const Row<T> b = block.row<T>(2, r);
    if (!kVectorises || (a.stride == 0 && b.stride == 0)) {
      for (std::int64_t i = 0; i < count; ++i) out[i] = evaluate<Op>(a[i], b[i]);
    } else if (a.stride == 0) {
      binary_run<Op, 0, 1>(out, a.data, b.data, count);
    } else if (b.stride == 0) {
      binary_run<Op, 1, 0>(out, a.data, b.data, count);
    } else {
      binary_run<Op, 1, 1>(out, a.data, b.data, count);
    }
  }
}

template <class Word, int StrideA, int StrideB>
void where_run(Word* out, const std::uint8_t* condition, const Word* a, const Word* b, std::int64_t count) {
  TDICT_INDEPENDENT
  for (std::int64_t i = 0; i < count; ++i) {
    const Word if_true = a[i * StrideA];
    const Word if_false = b[i * StrideB];
    out[i] = condition[i] != 0 ? if_true : if_false;
  }
}

template <class Word>
void where_block(const Block& block) {
  constexpr std::array kRuns{where_run<Word, 0, 0>, where_run<Word, 0, 1>, where_run<Word, 1, 0>,
                             where_run<Word, 1, 1>};
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    const Row<Word> a = block.row<Word>(2, r);
    const Row<Word> b = block.row<Word>(3, r);
    kRuns[2 * a.stride + b.stride](block.at<Word>(0, r, 0), block.at<std::uint8_t>(1, r, 0), a.data, b.data,
                                   block.columns.size);
  }
}

BlockKernel choose_binary(BinaryOp op, DType dtype) {
  return detail::visit_compute_type(dtype, [&]<class T>() {
    return kernel_for<BinaryOp::LessEqual>(op, []<BinaryOp Op>() -> BlockKernel {
      if constexpr (kDefinedFor<Op, T>) return binary_block<Op, T>;
      return nullptr;
    });
  });
}

BlockKernel choose_where(DType dtype) {
  return detail::visit_word(dtype, []<class Word>() -> BlockKernel { return where_block<Word>; });
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdict::kernel {

HWY_EXPORT(choose_binary);
HWY_EXPORT(choose_where);

void binary(BinaryOp op, const Tensor& out, const Tensor& a, const Tensor& b) {
  const std::int64_t cost = op == BinaryOp::Remainder || op == BinaryOp::Power ? 16 : 1;
  for_each_dense_block(Loop({&out, &a, &b}), cost, HWY_DYNAMIC_DISPATCH(choose_binary)(op, a.dtype()), 1);
}

void where(const Tensor& out, const Tensor& condition, const Tensor& a, const Tensor& b) {
  for_each_dense_block(Loop({&out, &condition, &a, &b}), 1, HWY_DYNAMIC_DISPATCH(choose_where)(out.dtype()),
                       2);
}

}  // namespace tdict::kernel
#endif
