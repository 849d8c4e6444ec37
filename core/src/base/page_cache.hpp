// The process-wide cache of large blocks, which come straight from the kernel.
#pragma once

#include <cstddef>

namespace tdict::detail {

/// `bytes` is a multiple of the page size. A block of that size from the cache is preferred, since its
/// pages are already there. Throws std::bad_alloc.
[[nodiscard]] void* allocate_pages(std::size_t bytes);
void deallocate_pages(void* block, std::size_t bytes) noexcept;
void release_cached_pages();

}  // namespace tdict::detail
