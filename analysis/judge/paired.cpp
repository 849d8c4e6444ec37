#include "analysis/judge/paired.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/judge/methods.hpp"
#include "analysis/stats/change.hpp"
#include "analysis/stats/descriptive.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/sign_test.hpp"

namespace benchline {
namespace {

constexpr double kIntervalTail = 0.025;
// A row that might hide a worsening of this much (about 28%) is not called unchanged.
constexpr double kWidestUnchanged = 0.25;

// Even heavy load seldom puts a whole interval past this (about 10%).
constexpr double kGlaringChange = 0.1;

bool t_test_rejects(const std::vector<double>& values, double error_rate) {
  if (values.size() < 3) return false;
  const auto count = static_cast<double>(values.size());
  return stats::mean(values) >
         stats::t_critical(count - 1, error_rate) * stats::stddev(values) / std::sqrt(count);
}

std::vector<double> worsenings_of(const Contest& contest) {
  std::vector<double> worsenings;
  // A re-run in which only one side ran leaves the lists unequal, and then no longer side by side.
  const size_t runs = contest.base.size() == contest.head.size() ? contest.head.size() : 1;
  for (size_t back = 1; back <= runs; ++back) {
    const std::vector<double> more =
        pair_worsenings(*contest.base[contest.base.size() - back], *contest.head[contest.head.size() - back],
                        contest.row->better);
    worsenings.insert(worsenings.end(), more.begin(), more.end());
  }
  return worsenings;
}

void show_estimate(Row& row, const PairedEvidence& evidence) {
  row.pairs = evidence.pairs;
  if (evidence.pairs == 0 || *row.base <= 0 || std::abs(evidence.estimate) >= stats::kUnboundedChange / 2)
    return;
  // The median of the pairs' ratios cancels the drift that a ratio of two medians would keep.
  const double sign = row.better == Better::lower ? 1 : -1;
  row.head = *row.base * std::exp(sign * evidence.estimate);
  if (!evidence.interval) return;
  const double one_end = std::expm1(sign * evidence.interval->low);
  const double other_end = std::expm1(sign * evidence.interval->high);
  row.interval = {std::min(one_end, other_end), std::max(one_end, other_end)};
}

void give_paired_verdict(const Contest& contest, const PairedEvidence& evidence) {
  Row& row = *contest.row;
  const double bar = contest.log_bar();
  const bool large = std::abs(evidence.estimate) >= bar;
  if (large && evidence.beyond_noise) {
    row.verdict = evidence.estimate > 0 ? Verdict::regressed : Verdict::improved;
  } else if (large && evidence.stands_out) {
    row.verdict = Verdict::suspect;
    row.note = fmt::format("{} pairs are too few to confirm it", evidence.pairs);
  } else if (!evidence.interval) {
    row.note = fmt::format("too few pairs ({})", evidence.pairs);
  } else if (large && (evidence.interval->low > 0 || evidence.interval->high < 0)) {
    row.note = fmt::format("looks {} in {} pairs, but not beyond noise",
                           evidence.estimate > 0 ? "worse" : "better", evidence.pairs);
  } else if (evidence.interval->high > std::max(bar, kWidestUnchanged)) {
    row.note = fmt::format("too noisy in {} pairs", evidence.pairs);
  } else {
    row.verdict = Verdict::unchanged;
    row.detectable = contest.as_fraction(std::max(bar, evidence.interval->high));
    if (evidence.beyond_noise) row.note = under_bar_note(contest.bar);
  }
}

}  // namespace

bool PairedEvidence::is_clear(double bar) const {
  if (!interval) return false;
  // Less is asked on the better side: a missed small gain costs little, and the time goes to the suspects.
  if (interval->high <= bar && interval->low >= (estimate < -bar / 2 ? -bar : -2 * bar)) return true;
  return beyond_noise && (interval->low > bar || interval->high < -bar);
}

bool PairedEvidence::is_alarming(double bar) const {
  return !interval && !stands_out && estimate > std::max(bar, kWidestUnchanged);
}

std::vector<double> pair_worsenings(const Metric& base, const Metric& head, Better better) {
  std::vector<double> worsenings(base.samples.size() == head.samples.size() ? head.samples.size() : 0);
  for (size_t i = 0; i < worsenings.size(); ++i) {
    worsenings[i] = stats::log_change(base.samples[i], head.samples[i]) * (better == Better::lower ? 1 : -1);
  }
  return worsenings;
}

PairedEvidence weigh_pairs(std::vector<double> worsenings, double error_rate) {
  if (worsenings.empty()) return {};
  std::ranges::sort(worsenings);
  PairedEvidence evidence{.pairs = worsenings.size(), .estimate = stats::median(worsenings)};
  if (const auto bounds = stats::median_bounds(worsenings, kIntervalTail)) {
    evidence.interval = {bounds->first, bounds->second};
  }
  if (const auto strict = stats::median_bounds(worsenings, error_rate)) {
    evidence.beyond_noise = strict->first > 0 || strict->second < 0;
  } else {
    evidence.stands_out = t_test_rejects(worsenings, error_rate);
  }
  evidence.stands_out |= evidence.interval && evidence.interval->low > kGlaringChange;
  return evidence;
}

Notes judge_pairs(std::span<Contest> contests, double share_of_suite) {
  bool undecided = false;
  for (const Contest& contest : contests) {
    const double error_rate = kPairedErrorRate * share_of_suite / static_cast<double>(contests.size());
    const PairedEvidence evidence = weigh_pairs(worsenings_of(contest), error_rate);
    show_estimate(*contest.row, evidence);
    give_paired_verdict(contest, evidence);
    // CPU time is shown only where it is flagged.
    undecided |= contest.row->verdict == Verdict::suspect ||
                 (contest.row->verdict == Verdict::inconclusive && contest.row->metric != kCpuTime);
  }
  Notes notes;
  if (undecided)
    notes.emplace_back("The time ran out before every row was clear. A larger `--budget` settles more.");
  if (share_of_suite < 1) {
    notes.push_back(
        fmt::format("This is {:.0f}% of the suite; the other shards are not here.", share_of_suite * 100));
  }
  return notes;
}

}  // namespace benchline
