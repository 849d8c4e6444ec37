// Small made-up results.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "analysis/report.hpp"

namespace benchline::test {

/// Benchmark names with their times in nanoseconds.
using Times = std::vector<std::pair<std::string, double>>;

[[nodiscard]] Benchmark timed(std::string name, std::vector<double> samples);
[[nodiscard]] Measurement measurement_of(const Times& times);

/// The same as Google Benchmark would write it.
[[nodiscard]] std::string google_benchmark_file(const Times& times);

/// Throws if the suite has no such row.
[[nodiscard]] const Row& row_named(const SuiteReport& suite, std::string_view name,
                                   std::string_view metric = kWallTime);

}  // namespace benchline::test
