// The numbers that the statistics of history work on: logarithms, signed so that more is worse.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "analysis/results.hpp"

namespace benchline::history {

/// Stands for a value that was not measured. It carries through arithmetic and fails every comparison.
inline constexpr float kAbsent = std::numeric_limits<float>::quiet_NaN();

[[nodiscard]] inline bool present(double value) { return !std::isnan(value); }

/// The runs of main that a verdict draws on, at most.
inline constexpr size_t kWindow = 60;

using Costs = std::vector<float>;

[[nodiscard]] inline size_t count_present(const Costs& costs) {
  return std::ranges::count_if(costs, present);
}

/// One measurement of one metric, with a cost for each benchmark.
struct CostRow {
  Costs costs;
  std::string cpu;  ///< Empty if the upload does not name it.
};

/// Consecutive runs of a branch, oldest first. Every row has the same benchmarks in the same order.
using CostTable = std::span<const CostRow>;

/// Absent unless the value is positive.
[[nodiscard]] float cost_of(double value, Better better);

/// A difference of costs as `after / before - 1` of the values behind them.
[[nodiscard]] double change_of(double cost_difference, Better better);

/// Of the values that are present, with linear interpolation; absent if none is.
[[nodiscard]] float quantile(Costs values, float share);

[[nodiscard]] inline float median(Costs values) { return quantile(std::move(values), 0.5F); }

}  // namespace benchline::history
