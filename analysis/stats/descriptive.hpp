// Location and spread of a sample. Every function needs at least one value, and all of them finite.
#pragma once

#include <span>
#include <vector>

namespace benchline::stats {

[[nodiscard]] double mean(std::span<const double> values);

[[nodiscard]] double median(std::vector<double> values);

/// With Bessel's correction; 0 for a single value.
[[nodiscard]] double stddev(std::span<const double> values);

/// The median absolute deviation, scaled to equal the standard deviation for normal data.
[[nodiscard]] double robust_stddev(std::vector<double> values);

}  // namespace benchline::stats
