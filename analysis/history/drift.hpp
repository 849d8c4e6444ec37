// Measures how far benchmarks have moved between a pinned run and the head, however slowly.
#pragma once

#include <vector>

#include "analysis/history/costs.hpp"

namespace benchline::history {

/// A level is the median of this many runs on either side, since any one run may be from an odd machine.
inline constexpr size_t kDriftRuns = 5;

/// A drift counts from this many standard errors.
inline constexpr float kDriftScore = 5;

/// In log units; absent where either end lacks the benchmark.
struct DriftEstimate {
  float at_head = kAbsent;  ///< Follows a trend, but not a jump that only the head shows.
  float at_base = kAbsent;
  float error = kAbsent;  ///< The standard error of either.
};

/// `table` is from one CPU model. Its rows up to `pin_end` are consecutive runs, among them the pinned one at
/// `pin`. Then come any runs that lead to the base, and last the head. One for each benchmark.
[[nodiscard]] std::vector<DriftEstimate> measure_drift(CostTable table, size_t pin, size_t pin_end);

}  // namespace benchline::history
