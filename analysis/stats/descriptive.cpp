#include "analysis/stats/descriptive.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace benchline::stats {

double mean(std::span<const double> values) {
  // A running mean cannot overflow where the sum would.
  double result = 0;
  double count = 0;
  for (const double value : values) result += (value - result) / ++count;
  return result;
}

double median(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  if (values.size() % 2 == 1) return *upper;
  return std::midpoint(*std::max_element(values.begin(), upper), *upper);
}

double stddev(std::span<const double> values) {
  if (values.size() < 2) return 0;
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double robust_stddev(std::vector<double> values) {
  constexpr double kNormalQuartile = 0.6744897501960817;
  const double centre = median(values);
  for (double& value : values) value = std::abs(value - centre);
  return median(std::move(values)) / kNormalQuartile;
}

}  // namespace benchline::stats
