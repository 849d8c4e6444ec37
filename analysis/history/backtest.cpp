#include "analysis/history/backtest.hpp"

#include <algorithm>

#include "analysis/history/cohorts.hpp"

namespace benchline::history {

std::vector<Backtest> backtest(const Record& record, const Policy& policy) {
  std::vector<const Series*> series = directed_series(record, policy);
  std::erase_if(series, [&](const Series* one) {
    return is_exact(*one) || policy.mute_for(one->benchmark, one->metric) != nullptr;
  });
  const std::vector<Cohort> cohorts = cohorts_of(record, series, policy);

  std::vector<Backtest> backtests;
  for (const Cohort& cohort : cohorts) {
    ReplayOptions options;
    for (const Cohort& other : cohorts) {
      if (other.metric == cohort.metric && other.source.shard != cohort.source.shard) {
        options.others_in_suite += other.series.size();
      }
    }
    Backtest result{record.suite, cohort.metric, cohort.source.shard, record.commits.size()};
    for (const Series* one : cohort.series) result.benchmarks.push_back(one->benchmark);
    result.replay = replay(cohort.table, bars_of(cohort, policy), options);
    if (result.replay.alarmed.trials > 0) backtests.push_back(std::move(result));
  }
  return backtests;
}

}  // namespace benchline::history
