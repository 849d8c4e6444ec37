// Splits a table of costs into what the code did and what the machines did:
//
//   cost = the benchmark's level + the run's shift + residual
#pragma once

#include <initializer_list>
#include <vector>

#include "analysis/history/costs.hpp"
#include "analysis/history/steps.hpp"

namespace benchline::history {

/// With fewer benchmarks than this, what they share can't be told from a change in one of them.
inline constexpr size_t kFewestForShift = 3;

/// How many standard errors high a step must be for the level to follow it.
inline constexpr float kLevelScore = 5.5F;

struct Decomposition {
  std::vector<Levels> levels;    ///< By benchmark.
  Costs shifts;                  ///< By run.
  std::vector<Costs> residuals;  ///< By run, then benchmark.
};

/// `table` has at least one row, and is from one CPU model or from `as_if_on`. Levels and shifts are fitted
/// in turn, once for each of `step_scores`.
[[nodiscard]] Decomposition decompose(CostTable table, std::initializer_list<float> step_scores);

/// One benchmark's costs, less each run's shift.
[[nodiscard]] Costs column(CostTable table, size_t benchmark, const Costs& shifts);

/// What one run's differences from the benchmarks' levels have in common.
[[nodiscard]] inline float shared_part(const Costs& differences) {
  return differences.size() < kFewestForShift ? 0 : median(differences);
}

}  // namespace benchline::history
