#include "analysis/coverage/line_set.hpp"

#include <algorithm>

namespace benchline {

LineSet::LineSet(std::vector<LineRange> ranges) {
  std::ranges::sort(ranges, {}, &LineRange::first);
  for (const LineRange& range : ranges) {
    if (range.last < range.first) continue;
    if (ranges_.empty() || range.first > int64_t{ranges_.back().last} + 1) ranges_.push_back(range);
    ranges_.back().last = std::max(ranges_.back().last, range.last);
  }
}

int64_t LineSet::size() const {
  int64_t lines = 0;
  for (const LineRange& range : ranges_) lines += int64_t{range.last} - range.first + 1;
  return lines;
}

LineSet LineSet::without(const LineSet& other) const {
  LineSet rest;
  auto hole = other.ranges_.begin();
  for (LineRange range : ranges_) {
    for (; hole != other.ranges_.end() && hole->last < range.last; ++hole) {
      if (hole->first > range.first) rest.ranges_.push_back({range.first, hole->first - 1});
      range.first = std::max(range.first, hole->last + 1);
    }
    // This hole reaches the range's end or lies beyond it, so it may cut the next range too.
    if (hole != other.ranges_.end() && hole->first <= range.last) {
      if (hole->first <= range.first) continue;
      range.last = hole->first - 1;
    }
    rest.ranges_.push_back(range);
  }
  return rest;
}

}  // namespace benchline
