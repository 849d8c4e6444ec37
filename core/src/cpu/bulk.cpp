#include "cpu/bulk.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/bulk.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tdict::kernel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::int64_t kLineBytes = 64;
constexpr hn::CappedTag<std::uint64_t, kLineBytes / 8> kWords;

/// The bytes before the first whole cache line.
std::int64_t lead_bytes(const std::byte* out, std::int64_t bytes) {
  return std::min<std::int64_t>(bytes, -reinterpret_cast<std::uintptr_t>(out) % kLineBytes);
}

void stream_copy_impl(std::byte* out, const std::byte* in, std::int64_t bytes) {
  const std::int64_t step = 8 * hn::Lanes(kWords);
  std::int64_t done = lead_bytes(out, bytes);
  std::memcpy(out, in, done);
  for (; done + step <= bytes; done += step) {
    hn::Vec<decltype(kWords)> words;
    hwy::CopyBytes<sizeof words>(in + done, &words);  // The source may have any alignment.
    hn::Stream(words, kWords, reinterpret_cast<std::uint64_t*>(out + done));
  }
  std::memcpy(out + done, in + done, bytes - done);
  hwy::FlushStream();
}

void fill_pattern_impl(std::byte* out, std::uint64_t pattern, std::int64_t bytes, bool streaming) {
  std::array<std::uint64_t, kLineBytes / 8> line;
  line.fill(pattern);
  const auto words = hn::Set(kWords, pattern);
  const std::int64_t step = 8 * hn::Lanes(kWords);
  std::int64_t done = lead_bytes(out, bytes);
  std::memcpy(out, line.data(), done);
  const auto target = [&] { return reinterpret_cast<std::uint64_t*>(out + done); };
  for (; streaming && done + step <= bytes; done += step) hn::Stream(words, kWords, target());
#pragma GCC unroll 4
  for (; done + step <= bytes; done += step) hn::Store(words, kWords, target());
  std::memcpy(out + done, line.data(), bytes - done);
  if (streaming) hwy::FlushStream();
}

}  // namespace tdict::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tdict::kernel {

HWY_EXPORT(stream_copy_impl);
HWY_EXPORT(fill_pattern_impl);

void stream_copy(std::byte* out, const std::byte* in, std::int64_t bytes) {
  HWY_DYNAMIC_DISPATCH(stream_copy_impl)(out, in, bytes);
}

void fill_pattern(std::byte* out, std::uint64_t pattern, std::int64_t bytes, bool streaming) {
  HWY_DYNAMIC_DISPATCH(fill_pattern_impl)(out, pattern, bytes, streaming);
}

}  // namespace tdict::kernel
#endif
