#include "analysis/history/machine_factors.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/history/steps.hpp"

namespace benchline::history {
namespace {

/// A benchmark's residuals in deviations, with spikes cut off and 0 for what is absent.
struct Standardised {
  float scale = 0;
  Costs values;

  explicit Standardised(const Costs& residuals) : values(residuals) {
    constexpr float kUpperQuartileOfNormalSizes = 1.15F;
    constexpr float kLimit = 4;
    for (float& value : values) value = std::abs(value);
    scale = std::hypot(std::fmax(quantile(values, 0.75F), 0.0F) / kUpperQuartileOfNormalSizes, kNoiseFloor);
    std::ranges::transform(residuals, values.begin(), [&](float residual) {
      return present(residual) ? std::clamp(residual / scale, -kLimit, kLimit) : 0;
    });
  }
};

/// How much of the pattern each run shows.
Costs project(const std::vector<Standardised>& series, const Costs& pattern) {
  Costs amounts(series.front().values.size());
  for (size_t b = 0; b < series.size(); ++b) {
    for (size_t run = 0; run < amounts.size(); ++run) amounts[run] += pattern[b] * series[b].values[run];
  }
  return amounts;
}

/// By power iteration.
Costs strongest_pattern(const std::vector<Standardised>& series) {
  Costs pattern(series.size());
  for (size_t b = 0; b < pattern.size(); ++b) pattern[b] = std::cos(static_cast<float>(b));  // Any will do.
  for (int round = 0; round < 10; ++round) {
    const Costs amounts = project(series, pattern);
    for (size_t b = 0; b < pattern.size(); ++b) {
      const Costs& values = series[b].values;
      pattern[b] = 0;
      for (size_t run = 1; run < values.size(); ++run) {
        pattern[b] += (amounts[run] - amounts[run - 1]) * (values[run] - values[run - 1]);
      }
    }
    const double length =
        std::sqrt(std::inner_product(pattern.begin(), pattern.end(), pattern.begin(), 1e-9));
    for (float& weight : pattern) weight /= length;
  }
  return pattern;
}

}  // namespace

void remove_machine_factor(std::vector<Costs>& residuals) {
  const std::vector<Standardised> series(residuals.begin(), residuals.end());
  const Costs pattern = strongest_pattern(series);
  const Costs amounts = project(series, pattern);
  for (size_t b = 0; b < series.size(); ++b) {
    // Each benchmark is explained by the others alone, lest it explain its own steps away.
    const Costs& own = series[b].values;
    Costs others = amounts;
    for (size_t run = 0; run < own.size(); ++run) others[run] -= pattern[b] * own[run];
    double covariance = 0;
    double variance = 1e-9;
    for (size_t run = 1; run < own.size(); ++run) {
      if (!present(residuals[b][run] + residuals[b][run - 1])) continue;
      const double move = others[run] - others[run - 1];
      covariance += move * (own[run] - own[run - 1]);
      variance += move * move;
    }
    const auto slope = static_cast<float>(covariance / variance) * series[b].scale;
    for (size_t run = 0; run < own.size(); ++run) residuals[b][run] -= slope * others[run];
  }
}

}  // namespace benchline::history
