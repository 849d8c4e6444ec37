#include "analysis/history/decomposition.hpp"

namespace benchline::history {
namespace {

void fit_shifts(CostTable table, Decomposition& parts) {
  for (size_t run = 0; run < table.size(); ++run) {
    Costs& residuals = parts.residuals[run];
    residuals = table[run].costs;
    for (size_t b = 0; b < residuals.size(); ++b) residuals[b] -= parts.levels[b].level[run];
    parts.shifts[run] = shared_part(residuals);
    for (float& residual : residuals) residual -= parts.shifts[run];
  }
}

}  // namespace

Costs column(CostTable table, size_t benchmark, const Costs& shifts) {
  Costs series(table.size());
  for (size_t run = 0; run < table.size(); ++run) series[run] = table[run].costs[benchmark] - shifts[run];
  return series;
}

Decomposition decompose(CostTable table, std::initializer_list<float> step_scores) {
  Decomposition parts{.levels = std::vector<Levels>(table.front().costs.size()),
                      .shifts = Costs(table.size()),
                      .residuals = std::vector<Costs>(table.size())};
  // Start from flat levels. Shifts chained from run to run would wander, and the levels would follow them.
  for (size_t b = 0; b < parts.levels.size(); ++b) {
    parts.levels[b].level.assign(table.size(), median(column(table, b, parts.shifts)));
  }
  fit_shifts(table, parts);
  for (const float score : step_scores) {
    for (size_t b = 0; b < parts.levels.size(); ++b) {
      parts.levels[b] = find_levels(column(table, b, parts.shifts), score);
    }
    fit_shifts(table, parts);
  }
  return parts;
}

}  // namespace benchline::history
