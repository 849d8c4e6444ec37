#include "base/page_cache.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "tdict/resources.hpp"

namespace tdict {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// Returns null if the system has no room.
void* map_pages(std::size_t bytes) {
  // Huge pages need an aligned address, so map too much and trim both ends.
  const std::size_t slack = bytes >= kHugePage ? kHugePage : 0;
  void* mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  if (slack == 0) return mapped;

  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) % kHugePage;
  std::byte* block = static_cast<std::byte*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(block + bytes, slack - lead);
  madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

class PageCache {
 public:
  /// Never destroyed, because tensors in static variables may outlive it.
  static PageCache& instance() {
    static auto* const cache = new PageCache;
    return *cache;
  }

  /// Returns null if no block of that size is cached.
  void* take(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(blocks_.rbegin(), blocks_.rend(), bytes, &Block::bytes);
    if (found == blocks_.rend()) return nullptr;
    void* block = found->address;
    blocks_.erase(std::next(found).base());
    bytes_ -= bytes;
    return block;
  }

  void keep(void* block, std::size_t bytes) noexcept {
    const std::scoped_lock lock(mutex_);
    if (bytes > limit_) {
      munmap(block, bytes);
      return;
    }
    trim(limit_ - bytes);
    blocks_.push_back({block, bytes});
    bytes_ += bytes;
  }

  void set_limit(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    limit_ = bytes;
    trim(bytes);
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    trim(0);
  }

  std::size_t bytes() {
    const std::scoped_lock lock(mutex_);
    return bytes_;
  }

 private:
  struct Block {
    void* address;
    std::size_t bytes;
  };
  // Bounds the search in `take`, and lets `keep` work without allocating.
  static constexpr std::size_t kMaxBlocks = 1024;

  PageCache() {
    blocks_.reserve(kMaxBlocks);
    // A forked child must not inherit the mutex from a thread that it does not have.
    const auto unlock = [] { instance().mutex_.unlock(); };
    pthread_atfork([] { instance().mutex_.lock(); }, unlock, unlock);
  }

  /// Releases the oldest blocks until at most `bytes` are left and one more block fits.
  void trim(std::size_t bytes) {
    auto block = blocks_.begin();
    for (; bytes_ > bytes || std::cmp_greater_equal(blocks_.end() - block, kMaxBlocks); ++block) {
      munmap(block->address, block->bytes);
      bytes_ -= block->bytes;
    }
    blocks_.erase(blocks_.begin(), block);
  }

  std::mutex mutex_;
  std::vector<Block> blocks_;  // Oldest first.
  std::size_t bytes_ = 0;
  std::size_t limit_ = std::size_t{1} << 30;
};

}  // namespace

void* detail::allocate_pages(std::size_t bytes) {
  if (void* block = PageCache::instance().take(bytes)) return block;
  if (void* block = map_pages(bytes)) return block;
  release_cached_pages();
  if (void* block = map_pages(bytes)) return block;
  throw std::bad_alloc();
}

void detail::deallocate_pages(void* block, std::size_t bytes) noexcept {
  PageCache::instance().keep(block, bytes);
}

void detail::release_cached_pages() { PageCache::instance().clear(); }

void set_cache_limit(std::size_t bytes) { PageCache::instance().set_limit(bytes); }

std::size_t cached_bytes() { return PageCache::instance().bytes(); }

}  // namespace tdict
