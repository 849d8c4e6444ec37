// Learns from main's recent runs what a run of unchanged code looks like, and how much it varies.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/history/costs.hpp"
#include "analysis/history/similar_runs.hpp"

namespace benchline::history {

/// How far one quantity of a new run is from what was expected, in log units.
struct Excess {
  float size = kAbsent;
  float noise = kAbsent;  ///< The standard deviation of `size` for unchanged code.
  /// How far up, and down, main's latest runs already were. Neither is negative.
  float inherited_rise = 0;
  float inherited_fall = 0;
  float at_base = 0;  ///< The base's own excess if it stands out, as it does just after a step.
  int odd_base =
      0;  ///< +1 or -1 if the base is far outside the ordinary scatter, whatever has spiked before.

  /// The part of the move in one direction, +1 or -1, that is new.
  [[nodiscard]] float fresh(int direction) const {
    return direction > 0 ? size - inherited_rise : -size - inherited_fall;
  }
  /// `size` without what the base already had of it.
  [[nodiscard]] float beyond_base() const {
    return size - std::clamp(at_base, std::fmin(size, 0.0F), std::fmax(size, 0.0F));
  }
};

struct Deviation {
  std::vector<Excess> benchmarks;  ///< Beyond what the whole run shares.
  Excess whole;                    ///< What it shares. Absent if there are too few benchmarks to tell.
  /// The furthest that any benchmark strayed in a past run, in units of its ordinary scatter.
  float worst_spike = 0;
  /// How far the shift can rise from the usual one and still be matched by past runs on slow machines.
  float excused_shift = 0;
};

class NoiseModel {
 public:
  /// For new runs on `cpu`. `main` ends with the base, and has at least one run on that model.
  NoiseModel(CostTable main, std::string cpu);

  [[nodiscard]] Deviation deviation_of(const Costs& costs) const;

 private:
  void learn_benchmarks(std::span<const Costs> errors);
  void learn_whole(const Costs& errors);
  [[nodiscard]] float remaining_shift(const Costs& errors) const;
  [[nodiscard]] float roughness(const Costs& errors) const;

  std::string cpu_;
  SimilarRuns past_;
  Deviation usual_;  ///< Without sizes.
};

}  // namespace benchline::history
