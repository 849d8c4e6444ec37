#include <algorithm>
#include <unordered_map>

#include "analysis/judge/by_history.hpp"

namespace benchline {

Matched::Matched(std::span<Contest> contests, const history::Record& record)
    : first_(record.series.data()), contests_(record.series.size()) {
  std::unordered_multimap<std::string_view, const history::Series*> by_benchmark(record.series.size());
  for (const history::Series& series : record.series) by_benchmark.emplace(series.benchmark, &series);
  for (Contest& contest : contests) {
    const auto [first, last] = by_benchmark.equal_range(contest.row->name);
    const auto found = std::find_if(first, last, [&](const auto& entry) {
      return entry.second->metric == contest.row->metric && entry.second->unit == contest.row->unit &&
             entry.second->better == contest.head.back()->better;
    });
    if (found == last) continue;
    const history::Series* series = found->second;
    contests_[series - first_] = &contest;
    (history::is_exact(*series) ? exact_ : noisy_).push_back(series);
  }
}

std::vector<history::CostRow> Matched::head_rows(const history::Cohort& cohort, const Run& head) const {
  struct Column {
    size_t position = 0;
    size_t next_row = 0;  ///< The one after its latest value.
  };
  std::unordered_map<std::string_view, Column> columns(cohort.series.size());
  for (size_t b = 0; b < cohort.series.size(); ++b) columns[cohort.series[b]->benchmark].position = b;

  std::vector<history::CostRow> rows;
  for (const Measurement& measurement : head) {
    std::vector<std::pair<Column*, float>> found;
    size_t next_row = 0;
    for (const Benchmark& benchmark : measurement.benchmarks) {
      const auto column = columns.find(benchmark.name);
      if (column == columns.end()) continue;
      const Row& row = *contest_of(cohort.series[column->second.position]).row;
      const Metric* metric = benchmark.find(cohort.metric);
      if (metric == nullptr || metric->unit != row.unit) continue;
      found.emplace_back(&column->second, history::cost_of(metric->estimate(), row.better));
      next_row = std::max(next_row, column->second.next_row);
    }
    if (found.empty()) continue;
    // A file of new benchmarks is another part of the first run. A re-run is part of the latest, if it fits.
    const size_t target = next_row == 0 ? 0 : std::max(next_row, rows.size() - 1);
    if (target == rows.size()) {
      rows.push_back({history::Costs(cohort.series.size(), history::kAbsent), measurement.context.cpu});
    }
    for (const auto& [column, cost] : found) {
      column->next_row = target + 1;
      if (rows[target].cpu == measurement.context.cpu) rows[target].costs[column->position] = cost;
    }
  }
  return rows;
}

}  // namespace benchline
