#include "analysis/formats/measurement_builder.hpp"

#include <algorithm>
#include <cmath>

namespace benchline {
namespace {

// Far above any harness's counters; it keeps the search for a metric by name quick.
constexpr size_t kMaxMetrics = 1000;

// Names repeat their package or test case, so a small file could otherwise fill the memory with them.
constexpr size_t kMaxNameBytes = 4096;
constexpr size_t kMaxBytesOfAllNames = size_t{128} << 20;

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

std::string qualified_name(std::string_view scope, std::string_view name, std::string_view variant) {
  if (name.empty()) throw InputError("a result has no benchmark name");
  std::string qualified = scope.empty() ? std::string(name) : fmt::format("{}::{}", scope, name);
  if (!variant.empty()) qualified += fmt::format(" [{}]", variant);
  return qualified;
}

std::string counter_name(std::string_view written) {
  return fmt::format("{}{}", written, written == kWallTime || written == kCpuTime ? "_counter" : "");
}

Benchmark& MeasurementBuilder::find_or_add(const std::string& name) {
  if (!benchmarks_.empty() && benchmarks_.back().name == name) return benchmarks_.back();
  if (name.empty()) throw InputError("a result has no benchmark name");
  if (name.size() > kMaxNameBytes) {
    throw InputError("the name \"{:.60}...\" is longer than {} bytes", name, kMaxNameBytes);
  }
  const auto [position, added] = positions_.try_emplace(name, benchmarks_.size());
  if (added) {
    name_bytes_ += name.size();
    if (name_bytes_ > kMaxBytesOfAllNames) {
      throw InputError("its benchmark names take more than {} MiB", kMaxBytesOfAllNames >> 20);
    }
    benchmarks_.push_back({.name = name});
  }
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

void MeasurementBuilder::add(const std::string& benchmark, std::string_view name, const Unit& unit,
                             Summary result) {
  Metric& added_to = metric(benchmark, name, unit.name, unit.better);
  for (auto* figure : {&result.mean, &result.median, &result.min, &result.max, &result.stddev}) {
    *figure = *figure && std::isfinite(**figure) ? std::optional(**figure * unit.scale) : std::nullopt;
  }
  const auto estimate = result.median ? result.median : result.mean;
  if (!estimate) return;
  if (!added_to.has_value() && (result.stddev || result.max || result.count)) {
    added_to.summary = result;
    return;
  }
  if (added_to.samples.empty() && added_to.has_value()) added_to.samples.push_back(added_to.estimate());
  added_to.samples.push_back(*estimate);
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

Run MeasurementBuilder::finish_run(Context context) && {
  Run run;
  run.push_back(std::move(*this).finish(std::move(context)));
  return run;
}

}  // namespace benchline
