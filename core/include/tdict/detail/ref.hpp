// Intrusive reference counting, which keeps every handle one pointer wide.
#pragma once

#include <sys/single_threaded.h>

#include <atomic>
#include <utility>

#include "tdict/detail/pool.hpp"

namespace tdict::detail {

/// The base of objects that `Ref` owns. They start with one reference.
class Counted {
 public:
  Counted() = default;
  Counted(const Counted& /*other*/) noexcept {}
  Counted& operator=(const Counted&) = delete;
  virtual ~Counted() = default;

  static void* operator new(std::size_t bytes) { return allocate(bytes); }
  static void operator delete(void* block, std::size_t bytes) noexcept { deallocate(block, bytes); }

  void retain() const noexcept { add(1); }
  void release() const noexcept {
    if (unique() || add(-1) == 1) delete this;
  }
  [[nodiscard]] bool unique() const noexcept { return references_.load(std::memory_order_acquire) == 1; }

 private:
  // Like std::shared_ptr, this pays for a locked instruction only once the process has a second thread.
  int add(int change) const noexcept {
    if (!__libc_single_threaded) return references_.fetch_add(change, std::memory_order_acq_rel);
    const int before = references_.load(std::memory_order_relaxed);
    references_.store(before + change, std::memory_order_relaxed);
    return before;
  }

  mutable std::atomic<int> references_ = 1;
};

/// A shared owner of a `Counted`, or null. `T` need only be complete where it is dereferenced.
template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(const Ref& other) noexcept : object_(other.object_) {
    if (object_) object_->retain();
  }
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_) object_->release();
  }

  /// Makes a `T`, or an object of a class derived from it.
  template <class Object = T, class... Args>
  [[nodiscard]] static Ref make(Args&&... args) {
    Ref ref;
    ref.object_ = new Object(std::forward<Args>(args)...);
    return ref;
  }

  [[nodiscard]] T* get() const noexcept { return static_cast<T*>(object_); }
  T* operator->() const noexcept { return get(); }
  T& operator*() const noexcept { return *get(); }
  explicit operator bool() const noexcept { return object_ != nullptr; }
  bool operator==(const Ref&) const = default;

 private:
  Counted* object_ = nullptr;
};

}  // namespace tdict::detail
