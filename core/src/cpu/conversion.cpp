#include "cpu/conversion.hpp"

#include "base/convert.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/conversion.cpp"
#include <hwy/foreach_target.h>

#include "cpu/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {

/// Converts as many elements as the processor has instructions for, and returns their number.
template <class To, class From>
HWY_INLINE std::int64_t convert_in_hardware([[maybe_unused]] To* out, [[maybe_unused]] const From* in,
                                            [[maybe_unused]] std::int64_t count) {
  std::int64_t done = 0;
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128  // Highway's emulation does not round.
  if constexpr (std::is_same_v<To, Half> && std::is_same_v<From, float>) {
    const hn::Rebind<hwy::float16_t, hn::ScalableTag<float>> halves;
    for (; done + kLanes<float> <= count; done += kLanes<float>) {
      hn::StoreU(hn::DemoteTo(halves, load(in + done)), halves,
                 reinterpret_cast<hwy::float16_t*>(out + done));
    }
  }
#endif
  return done;
}

template <class To, class From>
void convert_block(const Block& block) {
  const std::int64_t count = block.columns.size;
  for (std::int64_t r = 0; r < block.rows.size; ++r) {
    To* out = block.at<To>(0, r, 0);
    const From* in = block.at<From>(1, r, 0);
    TDICT_INDEPENDENT
    for (std::int64_t i = convert_in_hardware(out, in, count); i < count; ++i) {
      out[i] = detail::convert<To>(in[i]);
    }
  }
}

constexpr bool kIsBaseline = HWY_TARGET == HWY_STATIC_TARGET;  // NOLINT(misc-redundant-expression)

BlockKernel choose_conversion(DType to, DType from) {
  return detail::visit_dtype(to, [&]<class To>() {
    return detail::visit_dtype(from, []<class From>() -> BlockKernel {
      // All 156 pairs for each instruction set would be slow to compile, so rare ones get only the baseline.
      constexpr bool kCommon =
          std::is_same_v<To, float> || std::is_same_v<From, float> || std::is_same_v<To, std::int64_t>;
      if constexpr (kCommon || kIsBaseline) return convert_block<To, From>;
      return nullptr;
    });
  });
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdict::kernel {

HWY_EXPORT(choose_conversion);

BlockKernel conversion(DType to, DType from) {
  const BlockKernel best = HWY_DYNAMIC_DISPATCH(choose_conversion)(to, from);
  return best ? best : HWY_STATIC_DISPATCH(choose_conversion)(to, from);
}

}  // namespace tdict::kernel
#endif
