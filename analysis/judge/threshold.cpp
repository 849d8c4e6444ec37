#include <algorithm>

#include "analysis/judge/methods.hpp"
#include "analysis/stats/descriptive.hpp"

namespace benchline {
namespace {

double mean_of_means(const std::vector<const Metric*>& metrics) {
  std::vector<double> means(metrics.size());
  std::ranges::transform(metrics, means.begin(), &Metric::mean);
  return stats::mean(means);
}

}  // namespace

Notes judge_by_threshold(std::span<Contest> contests, double threshold) {
  for (const Contest& contest : contests) {
    Row& row = *contest.row;
    const double base = *(row.base = mean_of_means(contest.base));
    const double head = *(row.head = mean_of_means(contest.head));
    // For a time, dividing by the head gives the change in operations per second.
    const double reference = row.unit == kNanoseconds ? head : base;
    if (std::abs(head - base) <= threshold * std::abs(reference)) {
      row.verdict = Verdict::unchanged;
    } else {
      row.verdict = contest.worsening(base, head) > 0 ? Verdict::regressed : Verdict::improved;
    }
  }
  return {fmt::format("Any change of the mean past {:g}% is counted, with no allowance for noise.",
                      threshold * 100)};
}

}  // namespace benchline
