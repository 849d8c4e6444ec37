#include "analysis/formats/measurement_builder.hpp"

#include <algorithm>
#include <cmath>

namespace benchline {
namespace {

// Far above any harness's counters; it keeps the search for a metric by name quick.
constexpr size_t kMaxMetrics = 1000;

void check_numbers(const Benchmark& benchmark, const Metric& metric) {
  const bool is_time = metric.name == kWallTime || metric.name == kCpuTime;
  const auto check = [&](double value) {
    if (!std::isfinite(value) || (is_time && value < 0)) {
      throw InputError("{} has a {} of {}, which can't have been measured", benchmark.name, metric.name,
                       value);
    }
  };
  std::ranges::for_each(metric.samples, check);
  const Summary& summary = metric.summary;
  for (const auto& value : {summary.mean, summary.median, summary.min, summary.max, summary.stddev}) {
    if (value) check(*value);
  }
}

}  // namespace

double nanoseconds_in(std::string_view unit) {
  if (unit == "ns") return 1;
  if (unit == "us") return 1e3;
  if (unit == "ms") return 1e6;
  if (unit == "s") return 1e9;
  throw InputError("\"{}\" is not a unit of time; expected ns, us, ms or s", unit);
}

Benchmark& MeasurementBuilder::find_or_add(const std::string& name) {
  if (!benchmarks_.empty() && benchmarks_.back().name == name) return benchmarks_.back();
  if (name.empty()) throw InputError("a result has no benchmark name");
  const auto [position, added] = positions_.try_emplace(name, benchmarks_.size());
  if (added) benchmarks_.push_back({.name = name});
  return benchmarks_[position->second];
}

Metric& MeasurementBuilder::metric(const std::string& benchmark, std::string_view name, std::string_view unit,
                                   Better better) {
  std::vector<Metric>& metrics = find_or_add(benchmark).metrics;
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  if (found == metrics.end()) {
    if (metrics.size() == kMaxMetrics)
      throw InputError("{} has more than {} metrics", benchmark, kMaxMetrics);
    return metrics.emplace_back(
        Metric{.name = std::string(name), .unit = std::string(unit), .better = better});
  }
  if (found->unit != unit) {
    throw InputError("{} gives {} both in \"{}\" and in \"{}\"", benchmark, name, found->unit, unit);
  }
  return *found;
}

void MeasurementBuilder::mark(const std::string& benchmark, Status status, std::string message) {
  Benchmark& marked = find_or_add(benchmark);
  if (marked.status == Status::failed) return;
  marked.status = status;
  marked.message = std::move(message);
}

Measurement MeasurementBuilder::finish(Context context) && {
  for (Benchmark& benchmark : benchmarks_) {
    if (benchmark.status != Status::measured) {
      benchmark.metrics.clear();
      continue;
    }
    std::erase_if(benchmark.metrics, [](const Metric& metric) { return !metric.has_value(); });
    for (Metric& metric : benchmark.metrics) {
      if (!metric.samples.empty()) metric.summary = {};
      check_numbers(benchmark, metric);
    }
    if (benchmark.metrics.empty()) {
      benchmark.status = Status::failed;
      benchmark.message = "the harness gave no finite value";
    }
  }
  return {.context = std::move(context), .benchmarks = std::move(benchmarks_)};
}

}  // namespace benchline
