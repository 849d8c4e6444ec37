// What one row of Google Benchmark's output means, whichever way it was written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/formats/measurement_builder.hpp"

namespace benchline {

struct GoogleBenchmarkRow {
  struct Value {
    std::string name;              ///< `real_time`, `cpu_time` or a counter.
    std::optional<double> number;  ///< Empty for NaN and Infinity.
  };

  std::string name;
  std::string run_name;  ///< This and the next two are empty before version 1.5.
  std::string run_type;
  std::string aggregate_name;
  std::string time_unit = "ns";
  std::optional<double> repetitions;
  std::optional<double> iterations;
  Status status = Status::measured;
  std::string message;
  std::vector<Value> values;
};

/// A repetition adds a sample to its benchmark. An aggregate fills the summary, which counts only where no
/// repetitions are given. Complexity fits describe no one benchmark and add nothing.
void add_row(MeasurementBuilder& builder, const GoogleBenchmarkRow& row);

/// For consecutive rows without a `run_type`, where only names and neighbours tell aggregates from
/// benchmarks that are called like them.
void add_untyped_rows(MeasurementBuilder& builder, std::vector<GoogleBenchmarkRow> rows);

}  // namespace benchline
