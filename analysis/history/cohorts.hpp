// Turns a record into the tables that the statistics work on.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/history/costs.hpp"
#include "analysis/history/record.hpp"
#include "analysis/policy.hpp"

namespace benchline::history {

/// Noisy series that one machine measures in one metric, and that therefore share its shift.
struct Cohort {
  std::string metric;
  Source source;  ///< Of their latest values.
  std::vector<const Series*> series;
  std::vector<CostRow> table;  ///< A row for each of the record's commits, and a column for each series.
};

[[nodiscard]] Better direction_of(const Series& series, const Policy& policy);

/// Whether only the code changes it, as with a size, a count of allocations or of instructions.
[[nodiscard]] bool is_exact(const Series& series);

/// Those of the record's series whose direction is known.
[[nodiscard]] std::vector<const Series*> directed_series(const Record& record, const Policy& policy);

/// `series` point into the record, and have a known direction.
[[nodiscard]] std::vector<Cohort> cohorts_of(const Record& record, std::span<const Series* const> series,
                                             const Policy& policy);

/// For each of the cohort's series, the smallest worsening that matters and is more than rounding, in log
/// units.
[[nodiscard]] Costs bars_of(const Cohort& cohort, const Policy& policy);

[[nodiscard]] size_t count_benchmarks(std::span<const Series* const> series);

}  // namespace benchline::history
