// Vector helpers that several kernels share. Highway includes this once for each instruction set.
#if defined(TDICT_CPU_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TDICT_CPU_VECTORS_INL
#undef TDICT_CPU_VECTORS_INL
#else
#define TDICT_CPU_VECTORS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Vector = hn::Vec<hn::ScalableTag<T>>;

template <class T>
inline constexpr std::int64_t kLanes = sizeof(Vector<T>) / sizeof(T);

template <class T>
HWY_INLINE Vector<T> splat(T value) {
  return hn::Set(hn::ScalableTag<T>(), value);
}

/// Loads up to `count` elements and zeros for the rest. Touches no memory past them.
template <class T>
HWY_INLINE Vector<T> load(const T* from, std::int64_t count = kLanes<T>) {
  const hn::ScalableTag<T> tag;
  if (count >= kLanes<T>) return hn::LoadU(tag, from);
#if HWY_MEM_OPS_MIGHT_FAULT
  T lanes[kLanes<T>] = {};
  std::copy_n(from, count, lanes);
  return hn::LoadU(tag, lanes);
#else
  return hn::MaskedLoad(hn::FirstN(tag, count), tag, from);
#endif
}

/// Stores up to `count` elements.
template <class T>
HWY_INLINE void store(Vector<T> vector, T* to, std::int64_t count = kLanes<T>) {
  const hn::ScalableTag<T> tag;
  if (count >= kLanes<T>) return hn::StoreU(vector, tag, to);
#if HWY_MEM_OPS_MIGHT_FAULT
  T lanes[kLanes<T>];
  hn::StoreU(vector, tag, lanes);
  std::copy_n(lanes, count, to);
#else
  hn::BlendedStore(vector, hn::FirstN(tag, count), tag, to);
#endif
}

template <class T>
HWY_INLINE T sum_lanes(Vector<T> vector) {
  return hn::GetLane(hn::SumOfLanes(hn::ScalableTag<T>(), vector));
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
