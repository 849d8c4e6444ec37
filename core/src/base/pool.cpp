// Small blocks come from per-thread free lists, and large ones from the page cache.
#include "tdict/detail/pool.hpp"

#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <new>

#include "base/page_cache.hpp"
#include "tdict/resources.hpp"

namespace tdict {
namespace {

constexpr std::size_t kLine = 64;
constexpr std::size_t kLargestLinear = 1024;  // Classes are one line apart up to here, then 4 to a doubling.
constexpr std::size_t kLargestSmall = std::size_t{32} << 10;
constexpr std::size_t kBytesPerList = std::size_t{256} << 10;
constexpr std::align_val_t kAlignment{kLine};

#ifdef __SANITIZE_ADDRESS__
constexpr bool kRecycleSmallBlocks = false;  // Reuse would hide use after free from the sanitizer.
#else
constexpr bool kRecycleSmallBlocks = true;
#endif

struct SizeClass {
  std::size_t index;
  std::size_t bytes;
};

constexpr SizeClass size_class(std::size_t bytes) {
  if (bytes <= kLargestLinear) {
    const std::size_t lines = (bytes + kLine - 1) / kLine;
    return {lines, lines * kLine};
  }
  const std::size_t shift = std::bit_width(bytes - 1) - 3;
  const std::size_t steps = ((bytes - 1) >> shift) + 1;  // 5 to 8.
  const std::size_t doublings = shift - std::countr_zero(kLargestLinear / 4);
  return {kLargestLinear / kLine + 4 * doublings + steps - 4, steps << shift};
}

/// Whole pages, for any page size up to 64 KiB.
constexpr std::size_t page_class(std::size_t bytes) { return (size_class(bytes).bytes + 0xFFFF) & ~0xFFFFUL; }

struct FreeBlock {
  FreeBlock* next;
};

struct FreeList {
  FreeBlock* head = nullptr;
  std::size_t room = 0;  // The bytes that it may still take; none before the thread's first allocation.
};

// Without a constructor or destructor, so that the fast paths need no guard.
constinit thread_local std::array<FreeList, size_class(kLargestSmall).index + 1> free_lists;
constinit thread_local bool free_lists_opened = false;

void reset_free_lists(std::size_t room) {
  for (FreeList& list : free_lists) {
    while (FreeBlock* block = list.head) {
      list.head = block->next;
      ::operator delete(block, kAlignment);
    }
    list.room = room;
  }
}

[[gnu::noinline]] void* allocate_uncached(std::size_t bytes) {
  if (!kRecycleSmallBlocks) return ::operator new(bytes, kAlignment);
  if (!free_lists_opened) {
    struct Closer {
      ~Closer() { reset_free_lists(0); }
    };
    thread_local const Closer close_at_thread_exit;
    free_lists_opened = true;
    reset_free_lists(kBytesPerList);
  }
  return ::operator new(size_class(bytes).bytes, kAlignment);
}

[[gnu::noinline]] void* allocate_large(std::size_t bytes) {
  if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
  auto* block = static_cast<std::byte*>(detail::allocate_pages(page_class(bytes)));
  ASAN_POISON_MEMORY_REGION(block + bytes, page_class(bytes) - bytes);
  return block;
}

}  // namespace

void* detail::allocate(std::size_t bytes) {
  if (bytes > kLargestSmall) return allocate_large(bytes);
  const SizeClass size = size_class(std::max<std::size_t>(bytes, 1));
  FreeList& list = free_lists[size.index];
  FreeBlock* block = list.head;
  if (!block) return allocate_uncached(std::max<std::size_t>(bytes, 1));
  list.head = block->next;
  list.room += size.bytes;
  return block;
}

void detail::deallocate(void* block, std::size_t bytes) noexcept {
  if (bytes > kLargestSmall) {
    ASAN_UNPOISON_MEMORY_REGION(block, page_class(bytes));
    return deallocate_pages(block, page_class(bytes));
  }
  const SizeClass size = size_class(std::max<std::size_t>(bytes, 1));
  FreeList& list = free_lists[size.index];
  if (list.room < size.bytes) return ::operator delete(block, kAlignment);
  list.head = new (block) FreeBlock{list.head};
  list.room -= size.bytes;
}

void release_cached_memory() {
  if (free_lists_opened) reset_free_lists(kBytesPerList);
  detail::release_cached_pages();
}

}  // namespace tdict
