#include "analysis/history/similar_runs.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace benchline::history {
namespace {

constexpr size_t kSimilarRuns = 6;

// The distance between two runs is the mean gap between their residuals, in deviations, plus two small terms.
constexpr float kLargestGap = 4;  ///< So that a few benchmarks which truly changed do not decide it.
constexpr float kShiftWeight = 0.1F;
constexpr float kAgeWeight = 0.5F / kWindow;

}  // namespace

SimilarRuns::SimilarRuns(CostTable table, Decomposition parts) : parts_(std::move(parts)) {
  for (const CostRow& row : table) cpus_.push_back(row.cpu);
  for (const Levels& levels : parts_.levels) {
    mean_precision_ += precisions_.emplace_back(1 / levels.scatter) / parts_.levels.size();
  }
}

float SimilarRuns::total_gap(const Costs& a, const Costs& b) const {
  const auto gap = [&](size_t i) {
    const float deviations = std::abs(a[i] - b[i]) * precisions_[i];
    const float known = std::isnan(deviations) ? kLargestGap / 2 : deviations;
    return known < kLargestGap ? known : kLargestGap;
  };
  // Separate sums let the compiler use vector instructions.
  std::array<float, 4> sums{};
  size_t i = 0;
  for (; i + sums.size() <= a.size(); i += sums.size()) {
    for (size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += gap(i + lane);
  }
  for (; i < a.size(); ++i) sums[0] += gap(i);
  return sums[0] + sums[1] + sums[2] + sums[3];
}

Likeness SimilarRuns::expect(const Costs& residuals, float shift, std::string_view cpu,
                             size_t position) const {
  Likeness likeness{.residuals = Costs(residuals.size())};
  const size_t measured = count_present(residuals);
  if (measured < kFewestForShift) return likeness;

  std::vector<std::tuple<bool, float, size_t>> candidates;  // Other CPU models come last.
  candidates.reserve(cpus_.size());
  for (size_t run = 0; run < cpus_.size(); ++run) {
    if (run == position || !present(parts_.shifts[run])) continue;
    const float distance = total_gap(residuals, parts_.residuals[run]) / measured +
                           kShiftWeight * std::abs(shift - parts_.shifts[run]) * mean_precision_ +
                           kAgeWeight * (std::max(run, position) - std::min(run, position));
    candidates.emplace_back(cpus_[run] != cpu, distance, run);
  }
  const size_t count = std::min(kSimilarRuns, candidates.size());
  std::ranges::partial_sort(candidates, candidates.begin() + count);

  // A weighted mean in which the most similar run counts most.
  Costs weights(residuals.size());
  for (size_t rank = 0; rank < count; ++rank) {
    const size_t run = std::get<size_t>(candidates[rank]);
    const auto weight = static_cast<float>(count - rank);
    likeness.shift += weight * parts_.shifts[run] * 2 / (count * (count + 1));
    for (size_t b = 0; b < weights.size(); ++b) {
      if (!present(parts_.residuals[run][b])) continue;
      likeness.residuals[b] += weight * parts_.residuals[run][b];
      weights[b] += weight;
    }
  }
  for (size_t b = 0; b < weights.size(); ++b) likeness.residuals[b] /= std::max(weights[b], 1.0F);
  return likeness;
}

}  // namespace benchline::history
