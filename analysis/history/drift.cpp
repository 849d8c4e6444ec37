#include "analysis/history/drift.hpp"

#include <algorithm>

#include "analysis/history/decomposition.hpp"

namespace benchline::history {
namespace {

/// What is assumed of noise until there are enough runs to show it.
constexpr float kUnknownDriftNoise = 0.04F;
constexpr size_t kFewestGaps = 3;

/// Around the usual gap between neighbours, so that a steady drift does not pass for noise.
float noise_beside_trend(const Costs& series) {
  Costs gaps;
  float previous = kAbsent;
  for (const float value : series) {
    if (!present(value)) continue;
    if (present(previous)) gaps.push_back(value - previous);
    previous = value;
  }
  if (gaps.size() < kFewestGaps) return kUnknownDriftNoise;
  const float trend = median(gaps);
  for (float& gap : gaps) gap = std::abs(gap - trend);
  constexpr float kMedianOfNormalGaps = 0.954F;
  return std::hypot(median(std::move(gaps)) / kMedianOfNormalGaps, kNoiseFloor / 5);
}

struct Settled {
  float level = kAbsent;
  float runs = 0;
};

/// The mean of the last value of `series` and as many before it as agree with it. One spike is passed over.
Settled settled_level(std::span<const float> series, float noise) {
  Settled settled;
  int strays = 0;
  for (auto value = series.rbegin(); value != series.rend() && settled.runs < kDriftRuns && strays < 2;
       ++value) {
    if (!present(*value)) continue;
    if (settled.runs == 0) {
      settled = {*value, 1};
    } else if (std::abs(*value - settled.level) > 3 * noise) {
      ++strays;
    } else {
      settled.level += (*value - settled.level) / ++settled.runs;
    }
  }
  return settled;
}

DriftEstimate drift_of(const Costs& series, size_t pin) {
  const float noise = noise_beside_trend(series);
  const std::span all(series);
  const Settled pinned = settled_level(all.first(pin + 1), noise);
  const Settled base = settled_level(all.first(all.size() - 1).subspan(pin), noise);
  const Settled head = settled_level(all.subspan(pin + 1), noise);
  return {.at_head = present(series.back()) ? head.level - pinned.level : kAbsent,
          .at_base = base.level - pinned.level,
          .error = noise * std::sqrt(1 / pinned.runs + 1 / head.runs),
          .head_alone = head.runs == 1};
}

}  // namespace

std::vector<DriftEstimate> measure_drift(CostTable table, size_t pin) {
  // Apart, since the shifts are noisy and need many runs, while a benchmark's own move may show in one.
  const Decomposition parts = decompose(table, {kLevelScore});
  const DriftEstimate shared =
      parts.levels.size() < kFewestForShift ? DriftEstimate{0, 0, 0} : drift_of(parts.shifts, pin);
  std::vector<DriftEstimate> estimates;
  for (size_t b = 0; b < parts.levels.size(); ++b) {
    const DriftEstimate own = drift_of(column(table, b, parts.shifts), pin);
    estimates.push_back({own.at_head + shared.at_head, own.at_base + shared.at_base,
                         std::hypot(own.error, shared.error), own.head_alone || shared.head_alone});
  }
  return estimates;
}

}  // namespace benchline::history
