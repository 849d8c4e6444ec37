// Measures how far benchmarks have moved between a pinned run and the head, however slowly.
#pragma once

#include <vector>

#include "analysis/history/costs.hpp"

namespace benchline::history {

/// Runs that show the level at either end, at most.
inline constexpr size_t kDriftRuns = 10;

/// In log units; absent where either end lacks the benchmark.
struct DriftEstimate {
  float at_head = kAbsent;
  float at_base = kAbsent;  ///< Without the head's run.
  float error = kAbsent;    ///< The standard error of either.
  bool head_alone =
      false;  ///< The head's run disagrees with those before it, so `at_head` rests on that one.
};

/// `table` is from one CPU model: runs that lead to the pinned one, which is at `pin`, then runs that lead to
/// the base, and last the head. One for each benchmark.
[[nodiscard]] std::vector<DriftEstimate> measure_drift(CostTable table, size_t pin);

}  // namespace benchline::history
