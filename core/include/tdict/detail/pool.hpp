// The caching allocator behind every handle, small container and tensor buffer.
#pragma once

#include <cstddef>

namespace tdict::detail {

/// Returns a block aligned to 64 bytes. Throws std::bad_alloc.
[[nodiscard]] void* allocate(std::size_t bytes);

/// Takes back a block, with the size it was asked for. Any thread may call this.
void deallocate(void* block, std::size_t bytes) noexcept;

}  // namespace tdict::detail
