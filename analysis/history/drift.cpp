#include "analysis/history/drift.hpp"

#include <algorithm>

#include "analysis/history/decomposition.hpp"

namespace benchline::history {
namespace {

/// What is assumed of noise until there are enough runs to show it.
constexpr float kUnknownDriftNoise = 0.04F;
constexpr size_t kFewestGaps = 3;

template <typename Iterator>
Costs present_values(Iterator first, Iterator last) {
  Costs values;
  std::copy_if(first, last, std::back_inserter(values), present);
  return values;
}

/// Around the usual gap between neighbours, so that a steady drift does not pass for noise. From the wide
/// gaps, since a median jumps between two kinds of machine as their shares change.
float noise_beside_trend(const Costs& series) {
  const Costs values = present_values(series.begin(), series.end());
  if (values.size() <= kFewestGaps) return kUnknownDriftNoise;
  Costs gaps;
  for (size_t i = 1; i < values.size(); ++i) gaps.push_back(values[i] - values[i - 1]);
  const float trend = median(gaps);
  for (float& gap : gaps) gap = std::abs(gap - trend);
  constexpr float kTopDecileOfNormalGaps = 2.326F;
  return std::hypot(quantile(std::move(gaps), 0.9F) / kTopDecileOfNormalGaps, kNoiseFloor / 5);
}

struct Level {
  float cost = kAbsent;
  size_t runs = 1;
};

/// At the first of the values. As in Tukey's end-point rule, it may lie beyond its neighbours by their trend.
Level level_at_end(const Costs& values) {
  if (values.size() < 2) return {values.empty() ? kAbsent : values.front()};
  const size_t width = std::min(kDriftRuns, values.size() / 2);
  const float near = median({values.begin(), values.begin() + width});
  const float far = median({values.begin() + width, values.begin() + 2 * width});
  return {median({values.front(), near, near + (near - far) * (width - 1) / (2 * width)}), width};
}

/// A median around the pin keeps to the right side of a step, and has no lag on a slope.
Level level_at_pin(const Costs& series, size_t pin, size_t pin_end) {
  const Costs up_to = present_values(series.rend() - pin - 1, series.rend());
  const Costs from = present_values(series.begin() + pin, series.begin() + pin_end);
  if (up_to.empty() || from.empty()) return {};
  if (const size_t side = std::min({kDriftRuns + 1, up_to.size(), from.size()}); side > 2) {
    Costs around(up_to.begin(), up_to.begin() + side);
    around.insert(around.end(), from.begin() + 1, from.begin() + side);
    return {median(around), around.size()};
  }
  if (from.size() > up_to.size()) return level_at_end(from);
  // With nothing after it, the pinned run may be the first on a worse level.
  const Level before = level_at_end(up_to);
  return {std::max(before.cost, up_to.front()), before.runs};
}

DriftEstimate drift_of(const Costs& series, size_t pin, size_t pin_end) {
  if (!present(series.back())) return {};
  const Level pinned = level_at_pin(series, pin, pin_end);
  const Level head = level_at_end(present_values(series.rbegin(), series.rend() - pin));
  const Level base = level_at_end(present_values(series.rbegin() + 1, series.rend() - pin));
  constexpr float kMedianOverMean = 1.25F;
  return {.at_head = head.cost - pinned.cost,
          .at_base = base.cost - pinned.cost,
          .error = kMedianOverMean * noise_beside_trend(series) *
                   std::sqrt(1.0F / pinned.runs + 1.0F / head.runs)};
}

}  // namespace

std::vector<DriftEstimate> measure_drift(CostTable table, size_t pin, size_t pin_end) {
  // Apart, so that the noise of the shifts does not hide which benchmarks moved.
  const Decomposition parts = decompose(table, {kLevelScore});
  DriftEstimate shared = drift_of(parts.shifts, pin, pin_end);
  // A shift that the machines can account for is left out, and its doubt with it.
  if (!(std::abs(shared.at_head) > kDriftScore * shared.error)) shared = {0, 0, 0};
  std::vector<DriftEstimate> estimates;
  for (size_t b = 0; b < parts.levels.size(); ++b) {
    const DriftEstimate own = drift_of(column(table, b, parts.shifts), pin, pin_end);
    estimates.push_back(
        {own.at_head + shared.at_head, own.at_base + shared.at_base, std::hypot(own.error, shared.error)});
  }
  return estimates;
}

}  // namespace benchline::history
