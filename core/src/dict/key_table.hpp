// The keys of a dict.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tdict/detail/ref.hpp"
#include "tdict/small_vector.hpp"

namespace tdict::detail {

inline constexpr int kAbsent = -1;

/// Keys in insertion order. Views and clones of a dict share its table, and copy it only to change it, so
/// most operations touch no strings.
class KeyTable final : public Counted {
 public:
  const std::string& operator[](int position) const { return keys_[position]; }
  [[nodiscard]] const std::string* begin() const { return keys_.begin(); }
  [[nodiscard]] const std::string* end() const { return keys_.end(); }

  /// The key's position, or `kAbsent`.
  [[nodiscard]] int find(std::string_view key) const {
    if (!slots_.empty()) return slots_[slot_of(key)];
    for (int position = 0; position < keys_.size(); ++position) {
      if (same(keys_[position], key)) return position;
    }
    return kAbsent;
  }

  /// The key must be new.
  void push_back(std::string_view key);

 private:
  // Up to here, comparing with each key is faster than hashing.
  static constexpr int kMostScanned = 8;

  /// Keys are short, and most differ early, so this beats a call to memcmp.
  static bool same(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }
  /// The slot that holds the key's position, or the free one that would.
  [[nodiscard]] std::size_t slot_of(std::string_view key) const;
  void rebuild_slots();

  SmallVector<std::string, 4> keys_;
  std::vector<int> slots_;  // An open-addressed table of positions, at most half full.
};

}  // namespace tdict::detail
