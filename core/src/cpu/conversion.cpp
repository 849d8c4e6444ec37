#include "cpu/conversion.hpp"

#include "base/convert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/conversion.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

template <class To, class From>
void convert_block(const Block& block) {
  const std::int64_t count = block.columns.size;
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    const Row<To> out = block.row<To>(0, r);
    const Row<From> in = block.row<From>(1, r);
    // Only pairs with float32 or int64 get a vector loop: all 156 would triple the time to compile this.
    constexpr bool kCommon =
        std::is_same_v<To, float> || std::is_same_v<From, float> || std::is_same_v<To, std::int64_t>;
    if (kCommon && out.stride == 1 && in.stride == 1) {
      TDICT_INDEPENDENT
      for (std::int64_t i = 0; i < count; ++i) out.data[i] = detail::convert<To>(in.data[i]);
    } else {
      for (std::int64_t i = 0; i < count; ++i) out[i] = detail::convert<To>(in[i]);
    }
  }
}

BlockKernel choose_conversion(DType to, DType from) {
  return detail::visit_dtype(to, [&]<class To>() {
    return detail::visit_dtype(from, []<class From>() -> BlockKernel { return convert_block<To, From>; });
  });
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdict::kernel {

HWY_EXPORT(choose_conversion);

BlockKernel conversion(DType to, DType from) { return HWY_DYNAMIC_DISPATCH(choose_conversion)(to, from); }

}  // namespace tdict::kernel
#endif
