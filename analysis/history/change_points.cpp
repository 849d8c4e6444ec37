#include "analysis/history/change_points.hpp"

#include <algorithm>

#include "analysis/history/cpu_models.hpp"
#include "analysis/history/decomposition.hpp"
#include "analysis/history/machine_factors.hpp"

namespace benchline::history {
namespace {

/// In standard errors. Far above what normal noise would call for, as real noise comes in spells.
constexpr float kChangePointScore = 7;
constexpr int kMachineFactors = 3;

}  // namespace

std::vector<Trend> find_trends(CostTable table) {
  // The plainest steps go first, so that they do not bend the shifts in which the others are sought.
  const Decomposition parts = decompose(as_if_on(usual_cpu(table), table), {2 * kLevelScore, kLevelScore});
  std::vector<Costs> residuals(parts.levels.size(), Costs(table.size()));
  for (size_t b = 0; b < residuals.size(); ++b) {
    for (size_t run = 0; run < table.size(); ++run) residuals[b][run] = parts.residuals[run][b];
  }
  if (residuals.size() >= kFewestForShift) {
    for (int factor = 0; factor < kMachineFactors; ++factor) remove_machine_factor(residuals);
  }
  // A shift that lasts is not one machine's doing, so it is given back to the benchmarks.
  const Costs lasting = find_levels(parts.shifts, kChangePointScore).level;

  std::vector<Trend> trends;
  for (size_t b = 0; b < residuals.size(); ++b) {
    Costs& steadied = residuals[b];
    for (size_t run = 0; run < table.size(); ++run)
      steadied[run] += parts.levels[b].level[run] + lasting[run];
    Levels levels = find_levels(steadied, kChangePointScore);
    trends.push_back({std::move(steadied), std::move(levels)});
  }
  return trends;
}

std::vector<StepGroup> group_steps(std::vector<BenchmarkStep> steps) {
  // The best located go first, so that vague ones join them and not each other.
  std::ranges::stable_sort(steps, {},
                           [](const BenchmarkStep& one) { return one.step.first_new - one.step.last_old; });
  std::vector<StepGroup> groups;
  for (const BenchmarkStep& one : steps) {
    const Step& step = one.step;
    StepGroup* nearest = nullptr;
    const auto distance = [&](const StepGroup& group) {
      const size_t at = group.steps.front().step.at;
      return std::max(at, step.at) - std::min(at, step.at);
    };
    for (StepGroup& group : groups) {
      const bool overlaps = step.last_old < group.first_new && group.last_old < step.first_new;
      if (!overlaps || (nearest != nullptr && distance(*nearest) <= distance(group))) continue;
      if (std::ranges::count(group.steps, one.benchmark, &BenchmarkStep::benchmark) == 0) nearest = &group;
    }
    if (nearest == nullptr) nearest = &groups.emplace_back(StepGroup{step.last_old, step.first_new});
    nearest->steps.push_back(one);
  }
  for (StepGroup& group : groups) {
    std::ranges::stable_sort(group.steps, std::greater(),
                             [](const BenchmarkStep& one) { return std::abs(one.step.size); });
  }
  std::ranges::stable_sort(groups, {}, &StepGroup::first_new);
  return groups;
}

}  // namespace benchline::history
