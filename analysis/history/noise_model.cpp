#include "analysis/history/noise_model.hpp"

#include <algorithm>

#include "analysis/history/cpu_models.hpp"

namespace benchline::history {
namespace {

/// A benchmark's own errors are blended with this many runs' worth of the suite's typical error.
constexpr float kBorrowedRuns = 5;
constexpr float kCautionRuns = 6;
/// A run on the head's CPU model vouches for this many runs in all.
constexpr float kWorthOfOwnRun = 3;
/// Machines of one kind are not believed to agree better than this.
constexpr float kShiftNoiseFloor = 0.02F;

/// Moves what the suite as a whole did for good from the shifts to the levels. Else the runs before such a
/// step would pass for a kind of machine, and excuse a change that undoes it.
Decomposition with_suite_steps(Decomposition parts) {
  const Levels suite = find_levels(parts.shifts, kLevelScore);
  if (suite.steps.empty()) return parts;
  for (size_t run = 0; run < parts.shifts.size(); ++run) {
    parts.shifts[run] -= suite.level[run];
    for (Levels& levels : parts.levels) levels.level[run] += suite.level[run];
  }
  return parts;
}

/// The mean square, not a robust estimate: what has spiked before will spike again.
struct ErrorSum {
  float squares = 0;
  float count = 0;

  void add(float error) {
    if (!present(error)) return;
    squares += error * error;
    ++count;
  }
};

/// Noise learnt from few runs is often too low. This factor allows for that, much as Student's t does.
float caution(float runs) {
  constexpr float kEnough = kWindow / 2.0F;
  return 1 + std::max(kCautionRuns / std::max(runs, 1.0F) - kCautionRuns / kEnough, 0.0F);
}

template <typename ErrorOfRun>
Excess usual_excess(float noise, const ErrorSum& sum, size_t runs, const ErrorOfRun& error_of) {
  Excess excess{.noise = noise * caution(sum.count)};
  // The latest runs may be the start of a step that is still too young to be found.
  for (size_t run = runs, seen = 0; run-- > 0 && seen < kShortestLevel;) {
    const float error = error_of(run);
    if (!present(error)) continue;
    excess.inherited_rise = std::max(excess.inherited_rise, error - noise);
    excess.inherited_fall = std::max(excess.inherited_fall, -error - noise);
    if (seen++ == 0 && std::abs(error) > 3 * noise) excess.at_base = error;
  }
  return excess;
}

}  // namespace

NoiseModel::NoiseModel(CostTable main, std::string cpu)
    : cpu_(std::move(cpu)), past_(main, with_suite_steps(decompose(as_if_on(cpu_, main), {kLevelScore}))) {
  const Decomposition& parts = past_.parts();
  std::vector<Costs> errors = parts.residuals;
  Costs shift_errors = parts.shifts;
  const bool has_shift = parts.levels.size() >= kFewestForShift;
  for (size_t run = 0; run < main.size(); ++run) {
    const Likeness expected = past_.expect(parts.residuals[run], parts.shifts[run], main[run].cpu, run);
    std::ranges::transform(errors[run], expected.residuals, errors[run].begin(), std::minus());
    shift_errors[run] -= expected.shift;
    // The shift of a run with one or two benchmarks has swallowed their errors.
    if (has_shift && count_present(errors[run]) < kFewestForShift) std::ranges::fill(errors[run], kAbsent);
  }
  learn_benchmarks(errors);
  if (has_shift) learn_whole(shift_errors);

  // Other models' runs show the noise, but only this one's show where it lies.
  const float caution_for_cpu = caution(kWorthOfOwnRun * std::ranges::count(main, cpu_, &CostRow::cpu));
  const float extra = std::max(1.0F, caution_for_cpu / caution(main.size()));
  for (Excess& excess : usual_.benchmarks) excess.noise *= extra;
  usual_.whole.noise *= extra;
}

void NoiseModel::learn_benchmarks(std::span<const Costs> errors) {
  const std::vector<Levels>& levels = past_.parts().levels;
  std::vector<ErrorSum> sums(levels.size());
  for (const Costs& run : errors) {
    for (size_t b = 0; b < sums.size(); ++b) {
      sums[b].add(run[b]);
      usual_.worst_spike = std::max(usual_.worst_spike, run[b] / levels[b].scatter);
    }
  }
  Costs variances;
  for (const ErrorSum& sum : sums) variances.push_back(sum.count > 1 ? sum.squares / sum.count : kAbsent);
  const float typical = median(std::move(variances));

  for (size_t b = 0; b < sums.size(); ++b) {
    const float variance = (sums[b].squares + kBorrowedRuns * typical) / (sums[b].count + kBorrowedRuns);
    usual_.benchmarks.push_back(usual_excess(std::hypot(std::sqrt(variance), kNoiseFloor), sums[b],
                                             errors.size(), [&](size_t run) { return errors[run][b]; }));
    // Against the scatter, since such an error raises the noise itself.
    const float at_base = errors.back()[b];
    if (std::abs(at_base) > kLevelScore * levels[b].scatter)
      usual_.benchmarks.back().odd_base = at_base > 0 ? 1 : -1;
  }
}

void NoiseModel::learn_whole(const Costs& errors) {
  ErrorSum sum;
  for (const float error : errors) sum.add(error);
  usual_.whole = usual_excess(std::hypot(std::sqrt(sum.squares / sum.count), kShiftNoiseFloor), sum,
                              errors.size(), [&](size_t run) { return errors[run]; });

  const Decomposition& parts = past_.parts();
  const Likeness slowest =
      past_.expect(Costs(parts.levels.size()), quantile(parts.shifts, 1), cpu_, parts.shifts.size());
  usual_.excused_shift = std::max(0.0F, slowest.shift - median(parts.shifts));
}

// When many benchmarks truly change, they drag the median along. This finds where the rest cluster.
float NoiseModel::remaining_shift(const Costs& errors) const {
  constexpr float kClusterWidth = 2;  // In deviations.
  float centre = 0;
  if (errors.size() < kFewestForShift) return centre;
  for (int round = 0; round < 3; ++round) {
    float pull = 0;
    float total = 0;
    for (size_t b = 0; b < errors.size(); ++b) {
      const float noise = usual_.benchmarks[b].noise;
      const float distance = (errors[b] - centre) / (kClusterWidth * noise);
      if (!present(distance)) continue;
      const float root_weight = 1 / ((1 + distance * distance) * noise);
      pull += root_weight * root_weight * (errors[b] - centre);
      total += root_weight * root_weight;
    }
    if (total > 0) centre += pull / total;
  }
  return centre;
}

// On a disturbed machine even the calmest third of the benchmarks miss by more than usual.
float NoiseModel::roughness(const Costs& errors) const {
  if (errors.size() < kFewestForShift) return 1;
  Costs misses(errors.size());
  for (size_t b = 0; b < errors.size(); ++b) misses[b] = std::abs(errors[b]) / usual_.benchmarks[b].noise;
  constexpr float kUsualMiss = 1.0F / 3;
  return std::sqrt(std::fmax(1.0F, quantile(std::move(misses), 0.3F) / kUsualMiss));
}

Deviation NoiseModel::deviation_of(const Costs& costs) const {
  Costs residuals(costs.size());
  for (size_t b = 0; b < costs.size(); ++b) residuals[b] = costs[b] - past_.parts().levels[b].level.back();

  // A better shift finds more similar runs, and those give a better shift.
  Costs errors(costs.size());
  Likeness likeness;
  float shift = 0;
  float correction = shared_part(residuals);
  for (int round = 0; round < 2; ++round) {
    shift += correction;
    for (float& residual : residuals) residual -= correction;
    likeness = past_.expect(residuals, shift, cpu_, past_.parts().shifts.size());
    std::ranges::transform(residuals, likeness.residuals, errors.begin(), std::minus());
    correction = remaining_shift(errors);
  }
  for (float& error : errors) error -= correction;

  Deviation deviation = usual_;
  const float rough = roughness(errors);
  for (size_t b = 0; b < costs.size(); ++b) {
    deviation.benchmarks[b].size = errors[b];
    deviation.benchmarks[b].noise *= rough;
  }
  if (present(deviation.whole.noise)) deviation.whole.size = shift + correction - likeness.shift;
  deviation.whole.noise *= rough;
  return deviation;
}

}  // namespace benchline::history
