#include "analysis/history/cohorts.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "analysis/history/exact.hpp"

namespace benchline::history {
namespace {

const Source& latest_source(const Record& record, const Series& series) {
  size_t commit = series.values.size() - 1;
  while (commit > 0 && !present(series.values[commit])) --commit;
  return record.sources[series.sources[commit]];
}

/// As a fraction. Where a harness prints whole numbers, 3 becomes 4 at the slightest cause, so a change must
/// be of more than one.
double rounding_of(const Series& series) {
  double latest = 0;
  for (const double value : series.values) {
    if (!(value > 0)) continue;
    if (value != std::round(value)) return 0;
    latest = value;
  }
  return latest > 0 ? 1.5 / latest : 0;
}

/// A row holds one CPU model: that of its first value.
void fill_table(Cohort& cohort, const Record& record, const Policy& policy) {
  cohort.table.assign(record.commits.size(), {Costs(cohort.series.size(), kAbsent), cohort.source.cpu});
  std::vector<const Source*> row_sources(cohort.table.size());
  for (size_t b = 0; b < cohort.series.size(); ++b) {
    const Series& series = *cohort.series[b];
    const Better better = direction_of(series, policy);
    for (size_t run = 0; run < cohort.table.size(); ++run) {
      if (!present(series.values[run])) continue;
      const Source& source = record.sources[series.sources[run]];
      if (row_sources[run] == nullptr) {
        row_sources[run] = &source;
        cohort.table[run].cpu = source.cpu;
      }
      if (&source == row_sources[run] || source.cpu == row_sources[run]->cpu) {
        cohort.table[run].costs[b] = cost_of(series.values[run], better);
      }
    }
  }
}

}  // namespace

Better direction_of(const Series& series, const Policy& policy) {
  return policy.direction_of({.name = series.metric, .better = series.better});
}

bool is_exact(const Series& series) {
  const bool timed = series.unit == kNanoseconds || series.unit.ends_with("/s");
  return !timed && looks_exact(series.values) && !follows_machines(series.values, series.sources);
}

std::vector<const Series*> directed_series(const Record& record, const Policy& policy) {
  std::vector<const Series*> directed;
  for (const Series& series : record.series) {
    if (direction_of(series, policy) != Better::unknown) directed.push_back(&series);
  }
  return directed;
}

std::vector<Cohort> cohorts_of(const Record& record, std::span<const Series* const> series,
                               const Policy& policy) {
  std::vector<Cohort> cohorts;
  std::map<std::array<std::string_view, 3>, size_t> positions;
  for (const Series* one : series) {
    const Source& source = latest_source(record, *one);
    const auto [position, added] =
        positions.try_emplace({one->metric, source.cpu, source.shard}, cohorts.size());
    if (added) cohorts.push_back({one->metric, source});
    cohorts[position->second].series.push_back(one);
  }
  for (Cohort& cohort : cohorts) fill_table(cohort, record, policy);
  return cohorts;
}

Costs bars_of(const Cohort& cohort, const Policy& policy) {
  Costs bars;
  for (const Series* series : cohort.series) {
    bars.push_back(std::log1p(std::max(policy.bar_for(series->benchmark).change, rounding_of(*series))));
  }
  return bars;
}

size_t count_benchmarks(std::span<const Series* const> series) {
  std::unordered_set<std::string_view> names;
  for (const Series* one : series) names.insert(one->benchmark);
  return names.size();
}

}  // namespace benchline::history
