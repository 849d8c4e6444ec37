// The scale on which changes are judged: logarithms, so that halving and doubling are equally large.
#pragma once

#include <algorithm>
#include <cmath>

namespace benchline::stats {

/// Stands for a change that has no ratio, such as one from zero. It is larger than any real one.
inline constexpr double kUnboundedChange = 50;

/// `log(head / base)`, kept finite for zeroes and signed values; positive where the value grew.
[[nodiscard]] inline double log_change(double base, double head) {
  if (base == head) return 0;
  const double ratio = head / base;
  const double size = ratio > 0 ? std::min(std::abs(std::log(ratio)), kUnboundedChange) : kUnboundedChange;
  return head > base ? size : -size;
}

}  // namespace benchline::stats
