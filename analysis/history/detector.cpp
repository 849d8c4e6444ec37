#include "analysis/history/detector.hpp"

#include <algorithm>
#include <utility>

#include "analysis/history/cpu_models.hpp"

namespace benchline::history {
namespace {

/// The more benchmarks, the further out the worst of them lies by chance; with heavy tails, as this power.
constexpr float kStrictnessPower = 0.2F;
constexpr float kReferenceSuiteSize = 25;

/// When an eighth of a suite, and at least three, move together, each needs only half the score.
constexpr size_t kGroupDivisor = 8;
constexpr size_t kSmallestGroup = 3;
constexpr float kGroupWeight = 2;
/// The whole run's shift is one test, not the worst of many.
constexpr float kWholeWeight = 1.5F;
/// One run proves a change only if it is this many times the suite's worst spike.
constexpr float kSpikeMargin = 4;

template <typename Item, typename Function>
Costs each(std::span<const Item> items, const Function& value_of) {
  Costs values(items.size());
  std::ranges::transform(items, values.begin(), value_of);
  return values;
}

/// How far above the base a new run may lie before anything is held against it.
float unshown_rise(const Excess& excess) { return excess.inherited_rise - excess.at_base; }

/// The score that most measurements reach; of two, the lesser.
float majority_score(Costs scores) {
  std::erase_if(scores, [](float score) { return !present(score); });
  if (scores.empty()) return kAbsent;
  std::ranges::sort(scores);
  return scores[(scores.size() - 1) / 2];
}

/// Raises the score of each benchmark that moved as one of a group.
Costs with_groups(Costs scores) {
  Costs ranked = scores;
  std::erase_if(ranked, [](float score) { return !present(score); });
  const size_t group = std::max(kSmallestGroup, (ranked.size() + kGroupDivisor / 2) / kGroupDivisor);
  if (ranked.size() < kFewestForShift) return scores;
  std::ranges::nth_element(ranked, ranked.begin() + group - 1, std::greater());
  for (float& score : scores) {
    if (present(score)) score = std::max(score, kGroupWeight * std::min(score, ranked[group - 1]));
  }
  return scores;
}

/// `scores` has one for each measurement, absent where it was left out; `joint` is theirs together.
Certainty certainty_of(const Costs& scores, float joint, bool overwhelming, const Thresholds& thresholds) {
  bool suspected = false;
  bool followed_up = false;
  for (const float score : scores) {
    if (!present(score)) continue;
    followed_up = suspected;
    suspected |= score > thresholds.suspect;
  }
  if (!suspected || !(joint > thresholds.confirm)) return Certainty::none;
  if (followed_up) return Certainty::confirmed;
  return overwhelming ? Certainty::overwhelming : Certainty::suspected;
}

}  // namespace

Detector::Detector(CostTable main, Costs bars, size_t suite_size, Thresholds thresholds)
    : bars_(std::move(bars)),
      thresholds_(thresholds),
      strictness_(std::pow(std::max(suite_size, kFewestForShift) / kReferenceSuiteSize, kStrictnessPower)) {
  main = main.last(std::min(main.size(), kWindow));
  for (size_t b = 0; b < bars_.size(); ++b) {
    const auto has_it = [&](const CostRow& row) { return present(row.costs[b]); };
    if (static_cast<size_t>(std::ranges::count_if(main, has_it)) >= kFewestRuns) known_.push_back(b);
  }
  for (const CostRow& row : main) {
    main_.push_back({each<size_t>(known_, [&](size_t b) { return row.costs[b]; }), row.cpu});
  }
}

std::optional<std::string> Detector::known_cpu(const std::string& cpu) const {
  for (const std::string& candidate : {cpu, std::string()}) {
    if (std::ranges::count(main_, candidate, &CostRow::cpu) > 0) return candidate;
  }
  if (cpu.empty() && !main_.empty()) return std::string(usual_cpu(main_));
  return std::nullopt;
}

std::vector<Deviation> Detector::deviations_of(CostTable head) {
  std::vector<Deviation> deviations;
  const CostRow* full = nullptr;
  for (const CostRow& row : head) {
    const auto cpu = known_cpu(row.cpu);
    if (!cpu || known_.empty()) continue;
    // A re-run of a few suspects can't show what the machine did; the full run before it stands in.
    const bool partial = full != nullptr && 2 * count_present(row.costs) <= count_present(full->costs);
    if (partial && row.cpu != full->cpu) continue;
    if (!partial) full = &row;
    const Costs costs =
        each<size_t>(known_, [&](size_t b) { return present(row.costs[b]) ? row.costs[b] : full->costs[b]; });
    const NoiseModel& model = models_.try_emplace(*cpu, main_, *cpu).first->second;
    Deviation& deviation = deviations.emplace_back(model.deviation_of(costs));
    if (partial) deviation.whole.noise = kAbsent;
    const auto of_known = std::exchange(deviation.benchmarks, std::vector<Excess>(bars_.size()));
    for (size_t i = 0; i < known_.size(); ++i) {
      if (present(row.costs[known_[i]])) deviation.benchmarks[known_[i]] = of_known[i];
    }
  }
  return deviations;
}

Costs Detector::scores(const Deviation& deviation, int direction) const {
  const float shared = present(deviation.whole.size) ? direction * deviation.whole.size : 0;
  Costs scores(bars_.size());
  for (size_t b = 0; b < scores.size(); ++b) {
    const Excess& excess = deviation.benchmarks[b];
    const float fresh = excess.fresh(direction);
    // When most of a suite moves one way, what stood still seems to move the other.
    const bool left_behind = shared < 0 && fresh < -2 * shared;
    scores[b] = fresh / (excess.noise * strictness_);
    if (scores[b] > 0 && left_behind) scores[b] = 0;
  }
  return scores;
}

float Detector::overwhelming_score(const Deviation& deviation) const {
  // Where one benchmark has spiked, any may.
  return std::max(thresholds_.overwhelming, kSpikeMargin * deviation.worst_spike / strictness_);
}

void Detector::test_benchmarks(std::span<const Deviation> deviations, int direction,
                               std::vector<Finding>& findings) const {
  std::vector<Costs> alone;
  std::vector<Costs> grouped;
  for (const Deviation& deviation : deviations) {
    grouped.push_back(with_groups(alone.emplace_back(scores(deviation, direction))));
  }
  const auto column = [](std::span<const Costs> rows, size_t b) {
    return each(rows, [b](const Costs& row) { return row[b]; });
  };
  // Joined before they are grouped, so that the same benchmarks must move each time.
  Costs joint(findings.size());
  for (size_t b = 0; b < joint.size(); ++b) joint[b] = majority_score(column(alone, b));
  const Costs joint_grouped = with_groups(joint);

  for (size_t b = 0; b < findings.size(); ++b) {
    const auto stands_out = [&](const Costs& row) { return row[b] > thresholds_.suspect; };
    if (std::ranges::none_of(grouped, stands_out)) continue;
    Finding& finding = findings[b];
    const Certainty certainty = certainty_of(column(grouped, b), joint_grouped[b],
                                             joint[b] > overwhelming_score(deviations.back()), thresholds_);
    if (certainty == Certainty::none) {
      finding.cleared |= direction > 0;
    } else if (direction * finding.size >= bars_[b]) {
      finding.certainty = certainty;
    }
  }
}

void Detector::test_whole(std::span<const Deviation> deviations, int direction,
                          std::vector<Finding>& findings) const {
  const Costs scores = each(deviations, [&](const Deviation& deviation) {
    return kWholeWeight * deviation.whole.fresh(direction) / deviation.whole.noise;
  });
  const float joint = majority_score(scores);
  const Certainty certainty =
      certainty_of(scores, joint, joint > kWholeWeight * thresholds_.overwhelming, thresholds_);
  if (certainty == Certainty::none) return;
  const float shared = median(each(deviations, [](const Deviation& one) { return one.whole.beyond_base(); }));
  const float noise = median(each(deviations, [](const Deviation& one) { return one.whole.noise; }));
  for (size_t b = 0; b < findings.size(); ++b) {
    Finding& finding = findings[b];
    if (!finding.judged) continue;
    finding.size += shared;
    finding.noise = std::hypot(finding.noise, noise);
    const bool moved_along = direction * finding.size >= std::max(bars_[b], std::abs(shared) / 2);
    if (moved_along && certainty > finding.certainty) {
      finding.certainty = certainty;
      finding.whole_suite = true;
    }
  }
}

std::vector<Finding> Detector::judge(CostTable head) {
  const std::vector<Deviation> all = deviations_of(head);
  const std::span deviations(all);
  std::vector<Finding> findings(bars_.size());
  for (size_t b = 0; b < findings.size(); ++b) {
    const auto measured = [b](const Deviation& one) { return present(one.benchmarks[b].size); };
    const auto first = std::ranges::find_if(deviations, measured);
    if (first == deviations.end() || !present(first->benchmarks[b].noise)) continue;
    const Excess& excess = first->benchmarks[b];
    const float reach = thresholds_.suspect * strictness_ * excess.noise;
    const float size =
        median(each(deviations, [b](const Deviation& one) { return one.benchmarks[b].beyond_base(); }));
    findings[b] = {.judged = true,
                   .inherited = excess.size > reach && excess.fresh(1) <= reach,
                   .odd_base = excess.odd_base,
                   .size = size,
                   .noise = excess.noise,
                   .detectable = std::max(reach + unshown_rise(excess), bars_[b]),
                   .detectable_in_all = thresholds_.suspect / kWholeWeight * first->whole.noise +
                                        first->excused_shift + unshown_rise(first->whole)};
  }
  for (const int direction : {1, -1}) test_benchmarks(deviations, direction, findings);
  for (const int direction : {1, -1}) test_whole(deviations, direction, findings);
  return findings;
}

}  // namespace benchline::history
