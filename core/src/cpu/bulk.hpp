// Copying and filling runs of bytes at the speed of memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tdict::kernel {

/// From this size a result would only push everything else out of the cache, so it is written past it.
/// That also saves reading each line before overwriting it.
inline constexpr std::int64_t kStreamingBytes = std::int64_t{16} << 20;

void stream_copy(std::byte* out, const std::byte* in, std::int64_t bytes);

/// Repeats `pattern`, which itself repeats an element that `out` is aligned for.
void fill_pattern(std::byte* out, std::uint64_t pattern, std::int64_t bytes, bool streaming);

}  // namespace tdict::kernel
