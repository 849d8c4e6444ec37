#include "analysis/formats/google_benchmark_row.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace benchline {
namespace {

struct KnownValue {
  std::string_view key;
  std::string_view metric;
  std::string_view unit;
  Better better;
};

constexpr std::array<KnownValue, 8> kKnownValues{{
    {"real_time", kWallTime, kNanoseconds, Better::lower},
    {"cpu_time", kCpuTime, kNanoseconds, Better::lower},
    {"bytes_per_second", "bytes_per_second", "B/s", Better::higher},
    {"items_per_second", "items_per_second", "items/s", Better::higher},
    {"allocs_per_iter", "allocs_per_iter", "allocs", Better::lower},
    {"max_bytes_used", "max_bytes_used", "B", Better::lower},
    {"total_allocated_bytes", "total_allocated_bytes", "B", Better::lower},
    {"net_heap_growth", "net_heap_growth", "B", Better::lower},
}};

struct Identity {
  std::string benchmark;
  std::optional<std::string> aggregate;
};

Identity identify(const GoogleBenchmarkRow& row) {
  if (row.run_type == "iteration") return {row.name};
  if (!row.run_name.empty() && !row.aggregate_name.empty()) return {row.run_name, row.aggregate_name};
  // Old versions mark an aggregate only by a suffix.
  const size_t underscore = row.name.rfind('_');
  if (underscore == std::string::npos) return {row.name};
  std::string suffix = row.name.substr(underscore + 1);
  constexpr std::array kSuffixes{"mean", "median", "stddev", "cv", "BigO", "RMS"};
  if (row.run_type != "aggregate" && std::ranges::find(kSuffixes, suffix) == kSuffixes.end())
    return {row.name};
  return {row.name.substr(0, underscore), std::move(suffix)};
}

std::optional<double> Summary::*summary_field(std::string_view aggregate) {
  if (aggregate == "mean") return &Summary::mean;
  if (aggregate == "median") return &Summary::median;
  if (aggregate == "stddev") return &Summary::stddev;
  if (aggregate == "min") return &Summary::min;
  if (aggregate == "max") return &Summary::max;
  return nullptr;
}

// Before version 1.8 a benchmark can only skip by reporting an error.
bool error_means_skipped(std::string_view message) {
  constexpr std::string_view kPrefix = "skipped";
  return std::ranges::equal(message.substr(0, kPrefix.size()), kPrefix,
                            [](unsigned char a, char b) { return std::tolower(a) == b; });
}

}  // namespace

void add_row(MeasurementBuilder& builder, const GoogleBenchmarkRow& row) {
  const auto [benchmark, aggregate] = identify(row);
  if (row.status != Status::measured) {
    builder.mark(benchmark, error_means_skipped(row.message) ? Status::skipped : row.status, row.message);
    return;
  }
  const auto field = aggregate ? summary_field(*aggregate) : nullptr;
  if (aggregate && !field) return;

  const double time_scale = nanoseconds_in(row.time_unit);
  // Named first, so that wall time is the headline metric whatever the order of the keys.
  builder.metric(benchmark, kWallTime, kNanoseconds, Better::lower);
  for (const auto& [key, number] : row.values) {
    if (!number) continue;
    const auto known = std::ranges::find(kKnownValues, key, &KnownValue::key);
    Metric& metric =
        known != kKnownValues.end()
            ? builder.metric(benchmark, known->metric, known->unit, known->better)
            : builder.metric(benchmark, key == kWallTime ? "time_counter" : key, "", Better::unknown);
    const double value = *number * (metric.unit == kNanoseconds ? time_scale : 1);
    if (field) {
      metric.summary.*field = value;
      metric.summary.count = row.repetitions;
    } else {
      metric.samples.push_back(value);
    }
  }
}

}  // namespace benchline
