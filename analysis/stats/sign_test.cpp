#include "analysis/stats/sign_test.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "analysis/stats/distributions.hpp"

namespace benchline::stats {

double log_evidence(size_t wins, size_t trials) {
  // The mean of (2p)^wins * (2(1-p))^losses over p in (1/2, 1).
  const auto a = static_cast<double>(wins + 1);
  const auto b = static_cast<double>(trials - wins + 1);
  return (a + b - 1) * std::numbers::ln2 + log_beta(a, b) + std::log(beta_upper_tail(a, b, 0.5));
}

std::optional<size_t> wins_needed(size_t trials, double error_rate) {
  const double needed = -std::log(error_rate);
  const auto candidates = std::views::iota(static_cast<int>(trials / 2), static_cast<int>(trials + 1));
  const auto first = std::ranges::partition_point(
      candidates, [&](int wins) { return log_evidence(static_cast<size_t>(wins), trials) < needed; });
  if (first == candidates.end()) return std::nullopt;
  return *first;
}

std::optional<std::pair<double, double>> median_bounds(std::span<const double> sorted, double error_rate) {
  const auto wins = wins_needed(sorted.size(), error_rate);
  if (!wins) return std::nullopt;
  return std::pair(sorted[sorted.size() - *wins], sorted[*wins - 1]);
}

}  // namespace benchline::stats
