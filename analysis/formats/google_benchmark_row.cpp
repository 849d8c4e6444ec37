#include "analysis/formats/google_benchmark_row.hpp"

#include <algorithm>
#include <array>

#include "analysis/formats/text.hpp"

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

Identity split_suffix(const std::string& name) {
  const size_t underscore = name.rfind('_');
  if (underscore == std::string::npos) return {name};
  return {name.substr(0, underscore), name.substr(underscore + 1)};
}

bool is_complexity_fit(const Identity& row) { return row.aggregate == "BigO" || row.aggregate == "RMS"; }

// One of those that the harness itself writes after the mean.
bool is_later_aggregate(const Identity& row) {
  return row.aggregate == "median" || row.aggregate == "stddev" || row.aggregate == "cv";
}

Identity identify(const GoogleBenchmarkRow& row) {
  if (row.run_type != "aggregate") return {row.name};
  if (!row.run_name.empty() && !row.aggregate_name.empty()) return {row.run_name, row.aggregate_name};
  Identity identity = split_suffix(row.name);
  const bool is_known =
      identity.aggregate == "mean" || is_later_aggregate(identity) || is_complexity_fit(identity);
  return is_known ? identity : Identity{row.name};
}

// A benchmark's aggregates begin with its mean, which follows its repetitions or leads to its other ones.
bool begins_aggregates(const std::vector<GoogleBenchmarkRow>& rows, size_t index, const Identity& identity) {
  if (identity.aggregate != "mean") return false;
  const auto is_repetition = [&](size_t back) {
    return index >= back && rows[index - back].name == identity.benchmark;
  };
  if (is_repetition(1) && is_repetition(2)) return true;
  if (index + 1 == rows.size()) return false;
  const GoogleBenchmarkRow& next = rows[index + 1];
  if (next.name == identity.benchmark + "_stddev" && next.iterations == 0) return true;
  return (is_repetition(1) || next.iterations == rows[index].iterations) &&
         (next.name == identity.benchmark + "_median" || next.name == identity.benchmark + "_stddev");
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
bool error_means_skipped(std::string_view message) { return ascii_lower(message).starts_with("skipped"); }

}  // namespace

void add_row(MeasurementBuilder& builder, const GoogleBenchmarkRow& row) {
  const Identity identity = identify(row);
  if (is_complexity_fit(identity)) return;
  const auto& [benchmark, aggregate] = identity;
  if (row.status != Status::measured) {
    builder.mark(benchmark, error_means_skipped(row.message) ? Status::skipped : row.status, row.message);
    return;
  }
  // Named first, so that wall time is the headline metric whatever the order of the keys.
  builder.metric(benchmark, kWallTime, kNanoseconds, Better::lower);
  const auto field = aggregate ? summary_field(*aggregate) : nullptr;
  if (aggregate && !field) return;

  const double time_scale = nanoseconds_in(row.time_unit);
  for (const auto& [key, number] : row.values) {
    if (!number) continue;
    const auto known = std::ranges::find(kKnownValues, key, &KnownValue::key);
    Metric& metric = known != kKnownValues.end()
                         ? builder.metric(benchmark, known->metric, known->unit, known->better)
                         : builder.metric(benchmark, counter_name(key), "", Better::unknown);
    const double value = *number * (metric.unit == kNanoseconds ? time_scale : 1);
    if (field) {
      metric.summary.*field = value;
      metric.summary.count = row.repetitions;
    } else {
      metric.samples.push_back(value);
    }
  }
}

void add_untyped_rows(MeasurementBuilder& builder, std::vector<GoogleBenchmarkRow> rows) {
  const GoogleBenchmarkRow* mean = nullptr;  // Of the aggregates that the rows are in.
  for (size_t index = 0; index < rows.size(); ++index) {
    GoogleBenchmarkRow& row = rows[index];
    const Identity identity = split_suffix(row.name);
    // A fit has no iterations, unlike a benchmark that is only named like one.
    if (is_complexity_fit(identity) && row.status == Status::measured && row.iterations.value_or(0) == 0)
      continue;
    if (!mean || mean->run_name != identity.benchmark ||
        !(is_later_aggregate(identity) || row.iterations == mean->iterations)) {
      mean = begins_aggregates(rows, index, identity) ? &row : nullptr;
    }
    if (mean && identity.aggregate) {
      row.run_type = "aggregate";
      row.run_name = identity.benchmark;
      row.aggregate_name = *identity.aggregate;
    }
    add_row(builder, row);
  }
}

}  // namespace benchline
