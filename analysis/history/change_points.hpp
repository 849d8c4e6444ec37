// Finds, with hindsight, where a branch's benchmarks changed for good.
#pragma once

#include <span>
#include <vector>

#include "analysis/history/costs.hpp"
#include "analysis/history/steps.hpp"

namespace benchline::history {

/// One benchmark over the whole table, on the CPU model that has the most runs.
struct Trend {
  Costs steadied;  ///< Its costs, less what the machines did.
  Levels levels;   ///< Of `steadied`.
};

/// One for each benchmark. `table` is not empty.
[[nodiscard]] std::vector<Trend> find_trends(CostTable table);

struct BenchmarkStep {
  size_t benchmark = 0;
  Step step;
};

/// Steps that one commit could have caused. It lies after `last_old`, and no later than `first_new`.
struct StepGroup {
  size_t last_old = 0;
  size_t first_new = 0;
  std::vector<BenchmarkStep> steps;  ///< The largest first.
};

/// Oldest first. No benchmark is in one group twice.
[[nodiscard]] std::vector<StepGroup> group_steps(std::vector<BenchmarkStep> steps);

}  // namespace benchline::history
