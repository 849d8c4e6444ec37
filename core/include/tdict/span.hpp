// The parameter type for "any number of these".
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace tdict {

/// A read-only window on a vector, an array or a braced list. It owns nothing, so one made from a braced
/// list lasts only for the call that it is passed to.
template <class T>
class Span {
 public:
  using value_type = T;
  using const_iterator = const T*;

  constexpr Span() = default;
  constexpr Span(const T* first, std::int64_t count) : data_(first), size_(count) {}
  constexpr Span(std::initializer_list<T> list) : Span(std::data(list), std::ssize(list)) {}
  template <class Container>
    requires std::same_as<typename Container::value_type, T>
  constexpr Span(const Container& container) : Span(container.data(), std::ssize(container)) {}

  [[nodiscard]] constexpr const T* data() const { return data_; }
  [[nodiscard]] constexpr std::int64_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr const T* begin() const { return data_; }
  [[nodiscard]] constexpr const T* end() const { return data_ + size_; }
  [[nodiscard]] constexpr const T& back() const { return data_[size_ - 1]; }
  constexpr const T& operator[](std::int64_t i) const { return data_[i]; }

  /// The first `count` elements.
  [[nodiscard]] constexpr Span first(std::int64_t count) const { return Span(data_, count); }
  /// The elements from position `start` on.
  [[nodiscard]] constexpr Span from(std::int64_t start) const { return Span(data_ + start, size_ - start); }

 private:
  const T* data_ = nullptr;
  std::int64_t size_ = 0;
};

}  // namespace tdict
