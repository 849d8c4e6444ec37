#include "analysis/results.hpp"

#include <algorithm>

#include "analysis/stats/descriptive.hpp"

namespace benchline {

double Metric::estimate() const {
  if (!samples.empty()) return stats::median(samples);
  return summary.median ? *summary.median : summary.mean.value();
}

double Metric::mean() const {
  if (!samples.empty()) return stats::mean(samples);
  return summary.mean ? *summary.mean : summary.median.value();
}

std::optional<double> Metric::max() const {
  if (!samples.empty()) return std::ranges::max(samples);
  return summary.max;
}

const Metric* Benchmark::find(std::string_view metric) const {
  const auto found = std::ranges::find(metrics, metric, &Metric::name);
  return found == metrics.end() ? nullptr : &*found;
}

void add_distinct(Run& run, Measurement measurement) {
  if (std::ranges::find(run, measurement) == run.end()) run.push_back(std::move(measurement));
}

}  // namespace benchline
