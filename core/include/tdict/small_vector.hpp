// A vector for the short lists that every operation makes: shapes, paths, the entries of a dict.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>

#include "tdict/detail/pool.hpp"
#include "tdict/span.hpp"

namespace tdict {

/// Keeps up to `N` elements inside itself, and more in pooled memory. Sizes are signed.
template <class T, int N>
class SmallVector {
 public:
  using value_type = T;
  using const_iterator = const T*;

  SmallVector() noexcept {}  // Not defaulted: `SmallVector{}` would zero the buffer.
  SmallVector(Span<T> items) : SmallVector() { append(items); }
  SmallVector(std::initializer_list<T> items) : SmallVector(Span<T>(items)) {}
  SmallVector(const SmallVector& other) : SmallVector(Span<T>(other)) {}
  SmallVector(SmallVector&& other) noexcept { take(other); }
  SmallVector& operator=(SmallVector other) noexcept {
    reset();
    take(other);
    return *this;
  }
  ~SmallVector() { reset(); }

  [[nodiscard]] int size() const noexcept { return size_; }
  [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] T* data() noexcept { return data_; }
  [[nodiscard]] const T* data() const noexcept { return data_; }
  [[nodiscard]] T* begin() noexcept { return data_; }
  [[nodiscard]] const T* begin() const noexcept { return data_; }
  [[nodiscard]] T* end() noexcept { return data_ + size_; }
  [[nodiscard]] const T* end() const noexcept { return data_ + size_; }
  [[nodiscard]] T& back() noexcept { return data_[size_ - 1]; }
  T& operator[](std::int64_t i) noexcept { return data_[i]; }
  const T& operator[](std::int64_t i) const noexcept { return data_[i]; }

  void reserve(std::int64_t count) {
    if (count > capacity_) [[unlikely]] {
      grow(count);
    }
  }
  /// The arguments, here and in `append`, must not refer to this vector's own elements.
  template <class... Args>
  T& emplace_back(Args&&... args) {
    reserve(size_ + 1);
    T* item = std::construct_at(end(), std::forward<Args>(args)...);
    ++size_;
    return *item;
  }
  void push_back(T item) { emplace_back(std::move(item)); }
  void append(Span<T> items) {
    reserve(size_ + items.size());
    for (const T& item : items) {
      std::construct_at(end(), item);
      ++size_;
    }
  }
  void insert(std::int64_t position, T item) {
    resize(size_ + 1);
    std::move_backward(data_ + position, end() - 1, end());
    data_[position] = std::move(item);
  }
  void erase(std::int64_t position) {
    std::move(data_ + position + 1, end(), data_ + position);
    resize(size_ - 1);
  }
  /// New elements are default-initialised, so numbers have no value yet.
  void resize(std::int64_t count) {
    reserve(count);
    if (count < size_) {
      std::destroy(data_ + count, end());
    } else {
      std::uninitialized_default_construct(end(), data_ + count);
    }
    size_ = static_cast<int>(count);
  }

 private:
  T* buffer() noexcept { return reinterpret_cast<T*>(buffer_); }

  void reset() noexcept {
    std::destroy(begin(), end());
    if (capacity_ > N) detail::deallocate(data_, capacity_ * kItemBytes);
    data_ = buffer();
    size_ = 0;
    capacity_ = N;
  }

  void take(SmallVector& other) noexcept {
    if (other.capacity_ > N) {
      data_ = std::exchange(other.data_, other.buffer());
      size_ = std::exchange(other.size_, 0);
      capacity_ = std::exchange(other.capacity_, N);
    } else {
      for (T& item : other) std::construct_at(data_ + size_++, std::move(item));
    }
  }

  [[gnu::noinline]] void grow(std::int64_t count) {
    if (count > std::numeric_limits<int>::max() / 2) throw std::length_error("SmallVector: too long");
    const int capacity = std::max(static_cast<int>(count), 2 * capacity_);
    const int size = size_;
    T* block = static_cast<T*>(detail::allocate(capacity * kItemBytes));
    std::uninitialized_move(begin(), end(), block);
    reset();
    data_ = block;
    size_ = size;
    capacity_ = capacity;
  }

  static constexpr std::size_t kItemBytes = sizeof(T[1]);

  T* data_ = buffer();
  int size_ = 0;
  int capacity_ = N;
  alignas(T) std::byte buffer_[N * kItemBytes];
};

}  // namespace tdict
