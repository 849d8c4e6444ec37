// A set of line numbers, held as ranges since covered and changed lines come in stretches.
#pragma once

#include <cstdint>
#include <vector>

namespace benchline {

struct LineRange {
  uint32_t first = 0;
  uint32_t last = 0;  ///< Included.

  bool operator==(const LineRange&) const = default;
};

class LineSet {
 public:
  LineSet() = default;
  /// The ranges may overlap and come in any order. One that ends before it begins is empty.
  explicit LineSet(std::vector<LineRange> ranges);

  /// In order, and apart from each other.
  [[nodiscard]] const std::vector<LineRange>& ranges() const { return ranges_; }
  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  [[nodiscard]] int64_t size() const;

  [[nodiscard]] LineSet without(const LineSet& other) const;
  [[nodiscard]] LineSet within(const LineSet& other) const { return without(without(other)); }

  bool operator==(const LineSet&) const = default;

 private:
  std::vector<LineRange> ranges_;
};

}  // namespace benchline
