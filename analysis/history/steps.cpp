#include "analysis/history/steps.hpp"

#include <algorithm>
#include <array>

namespace benchline::history {
namespace {

/// Noise changes over the years, so it is estimated afresh for stretches of at most this many runs.
constexpr size_t kScatterRuns = 64;
/// A value counts as at most this many deviations from its neighbours.
constexpr float kSpikeLimit = 3;
/// Positions whose squared score is this close to the best are ones where the step may lie too.
constexpr double kPositionDoubt = 9;

/// From differences between neighbours, of which a step spoils only one.
Costs local_scatter(const Costs& values) {
  constexpr float kUpperQuartileOfNormalGaps = 1.627F;
  const size_t count = values.size();
  const size_t stretches = (count + kScatterRuns - 1) / kScatterRuns;
  Costs scatter;
  for (size_t stretch = 1; stretch <= stretches; ++stretch) {
    const size_t end = count * stretch / stretches;
    Costs gaps;
    gaps.reserve(kScatterRuns);
    for (size_t i = scatter.size() + 1; i < end; ++i) gaps.push_back(std::abs(values[i] - values[i - 1]));
    const float gap = gaps.empty() ? 0 : quantile(std::move(gaps), 0.75F);
    scatter.resize(end, std::hypot(gap / kUpperQuartileOfNormalGaps, kNoiseFloor));
  }
  return scatter;
}

float median_of_five(std::span<const float, 5> v) {
  // Of the first four, the least and the greatest cannot be the median.
  const float a = std::max(std::min(v[0], v[1]), std::min(v[2], v[3]));
  const float b = std::min(std::max(v[0], v[1]), std::max(v[2], v[3]));
  return std::clamp(v[4], std::min(a, b), std::max(a, b));
}

/// Binary segmentation of a series without gaps. A cut is the position of the first value after a step.
class Segmenter {
 public:
  Segmenter(const Costs& values, const Costs& scatter, float min_score)
      : min_gain_(min_score * min_score), sums_(values.size() + 1), weights_(values.size() + 1) {
    const size_t count = values.size();
    for (size_t i = 0; i < count; ++i) {
      float value = values[i];
      if (count >= 2 * kShortestLevel) {
        const float around =
            median_of_five(std::span(values).subspan(std::clamp<size_t>(i, 2, count - 3) - 2).first<5>());
        value = std::clamp(value, around - kSpikeLimit * scatter[i], around + kSpikeLimit * scatter[i]);
      }
      const double weight = 1 / (scatter[i] * scatter[i]);
      sums_[i + 1] = sums_[i] + weight * value;
      weights_[i + 1] = weights_[i] + weight;
    }
  }

  /// With the two ends of the series.
  [[nodiscard]] std::vector<size_t> cuts() const {
    std::vector<size_t> cuts{0, sums_.size() - 1};
    // A cut is placed before its neighbours are known, so it may have to move, or prove needless.
    const auto replaced = [&](size_t i) { return best_cut(cuts[i - 1], cuts[i + 1], sums_.size()); };
    for (size_t i = 1; i < cuts.size();) {
      const size_t cut = best_cut(cuts[i - 1], cuts[i], kNarrowestView);
      if (cut == 0) {
        ++i;
        continue;
      }
      cuts.insert(cuts.begin() + i, cut);
      for (const size_t neighbour : {i - 1, i + 1}) {
        if (neighbour == 0 || neighbour + 1 == cuts.size()) continue;
        if (const size_t better = replaced(neighbour); better != 0) cuts[neighbour] = better;
      }
    }
    for (size_t i = 1; i + 1 < cuts.size();) {
      cuts[i] = replaced(i);
      if (cuts[i] == 0) {
        cuts.erase(cuts.begin() + i);
      } else {
        ++i;
      }
    }
    return cuts;
  }

  /// The first and last position where the cut between `begin` and `end` may truly lie.
  [[nodiscard]] std::pair<size_t, size_t> doubt(size_t begin, size_t cut, size_t end) const {
    const double enough = gain(begin, cut, end) - kPositionDoubt;
    std::pair range{cut, cut};
    for (size_t other = begin + 1; other < end; ++other) {
      if (gain(begin, other, end) > enough)
        range = {std::min(range.first, other), std::max(range.second, other)};
    }
    return range;
  }

 private:
  static constexpr size_t kNarrowestView = 8;

  /// The square of the difference of the means on either side, in standard errors.
  [[nodiscard]] double gain(size_t begin, size_t cut, size_t end) const {
    const double before = weights_[cut] - weights_[begin];
    const double after = weights_[end] - weights_[cut];
    const double contrast = (sums_[end] - sums_[cut]) * before - (sums_[cut] - sums_[begin]) * after;
    return contrast * contrast / (before * after * (before + after));
  }

  /// 0 if none is good enough. Narrow views find a short excursion, which means over long stretches hide.
  [[nodiscard]] size_t best_cut(size_t begin, size_t end, size_t view) const {
    size_t best = 0;
    double best_gain = min_gain_;
    for (;; view *= 8) {
      for (size_t cut = begin + kShortestLevel; cut + kShortestLevel <= end; ++cut) {
        const double here = gain(cut - std::min(view, cut - begin), cut, std::min(end, cut + view));
        if (here > best_gain) std::tie(best, best_gain) = std::pair(cut, here);
      }
      if (view >= end - begin) return best;
    }
  }

  double min_gain_;
  std::vector<double> sums_;  ///< Running totals, each value weighted by its precision.
  std::vector<double> weights_;
};

}  // namespace

Levels find_levels(std::span<const float> series, float min_score) {
  Costs values;
  std::vector<size_t> positions;
  values.reserve(series.size());
  positions.reserve(series.size());
  for (size_t i = 0; i < series.size(); ++i) {
    if (!present(series[i])) continue;
    values.push_back(series[i]);
    positions.push_back(i);
  }
  if (values.empty()) return {.level = Costs(series.size(), kAbsent)};

  const Costs scatter = local_scatter(values);
  const Segmenter segmenter(values, scatter, min_score);
  const std::vector<size_t> cuts = segmenter.cuts();
  Levels levels{.scatter = scatter.back()};
  for (size_t i = 0; i + 1 < cuts.size(); ++i) {
    const float level = median({values.begin() + cuts[i], values.begin() + cuts[i + 1]});
    if (i > 0) {
      const auto [first, last] = segmenter.doubt(cuts[i - 1], cuts[i], cuts[i + 1]);
      levels.steps.push_back({.at = positions[cuts[i]],
                              .last_old = positions[first - 1],
                              .first_new = positions[last],
                              .size = level - levels.level.back()});
    }
    levels.level.resize(i + 2 < cuts.size() ? positions[cuts[i + 1]] : series.size(), level);
  }
  return levels;
}

}  // namespace benchline::history
