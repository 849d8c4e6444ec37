// The address of an entry in a nested dict.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <iosfwd>
#include <string>
#include <string_view>

#include "tdict/small_vector.hpp"

namespace tdict {

/// The longest key, in bytes.
inline constexpr std::size_t kMaxKeyBytes = 65535;
/// The most keys in a path, and so the deepest tree that is supported: operations on trees are recursive.
/// `set` checks the depth below the dict that it is called on, and cannot see the dicts above that.
inline constexpr int kMaxDepth = 128;

/// A sequence of keys: `"reward"`, or `{"obs", "pixels"}`. A key is any string; no character is special.
class Path {
  // The keys lie end to end, each after its length, so that a path is built and copied without allocating.
  using Length = std::uint16_t;

 public:
  class Iterator {
   public:
    using value_type = std::string_view;
    using difference_type = std::ptrdiff_t;

    explicit Iterator(const char* position = nullptr) : position_(position) {}
    std::string_view operator*() const {
      Length length;
      std::memcpy(&length, position_, sizeof length);
      return {position_ + sizeof length, length};
    }
    Iterator& operator++() {
      position_ += sizeof(Length) + (**this).size();
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    const char* position_;
  };

  Path() = default;
  template <std::convertible_to<std::string_view> Key>
  Path(const Key& key) {
    push_back(key);
  }
  Path(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) push_back(key);
  }
  Path(const Path& other) : size_(other.size_) { copy_text(other.bytes(), 0); }
  Path& operator=(const Path& other) = default;

  /// The keys between the separators in `text`.
  [[nodiscard]] static Path split(std::string_view text, std::string_view separator = ".");
  [[nodiscard]] std::string join(std::string_view separator = ".") const;

  /// Throws past `kMaxKeyBytes` or `kMaxDepth`.
  void push_back(std::string_view key) {
    if (key.size() > kMaxKeyBytes || size_ == kMaxDepth) fail_too_long(key);
    const auto length = static_cast<Length>(key.size());
    const int start = bytes_.size();
    copy_text(key, start + sizeof length);
    std::memcpy(&bytes_[start], &length, sizeof length);
    ++size_;
  }
  /// Undoes `push_back(key)`.
  void pop_back(std::string_view key) {
    bytes_.resize(bytes_.size() - key.size() - sizeof(Length));
    --size_;
  }
  /// This path with one more key.
  [[nodiscard]] Path operator/(std::string_view key) const {
    Path longer = *this;
    longer.push_back(key);
    return longer;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Iterator begin() const { return Iterator(bytes_.begin()); }
  [[nodiscard]] Iterator end() const { return Iterator(bytes_.end()); }
  bool operator==(const Path& other) const { return bytes() == other.bytes(); }

 private:
  [[noreturn]] static void fail_too_long(std::string_view key);
  [[nodiscard]] std::string_view bytes() const { return {bytes_.begin(), bytes_.end()}; }
  void copy_text(std::string_view text, std::size_t position) {
    bytes_.resize(position + text.size());
    text.copy(bytes_.data() + position, text.size());
  }

  SmallVector<char, 72> bytes_;
  int size_ = 0;
};

/// Writes `"obs.pixels"`.
std::ostream& operator<<(std::ostream& out, const Path& path);

}  // namespace tdict
