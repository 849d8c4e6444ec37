// Judges sizes and counts, which only the code changes.
#include <algorithm>
#include <map>

#include "analysis/history/exact.hpp"
#include "analysis/judge/by_history.hpp"

namespace benchline {
namespace {

/// A change may be a flicker if it is at most this many times as large as one that was seen.
constexpr double kFlickerMargin = 2;

/// The value of the run before the base; NaN if there is none.
double before_base(const history::Series& series) {
  const auto found = std::find_if(series.values.rbegin() + 1, series.values.rend(), history::present);
  return found == series.values.rend() ? history::kAbsent : *found;
}

void judge_exactly(const Contest& contest, double bar) {
  Row& row = *contest.row;
  const auto matters_for_the = [&](int direction) {
    return [&, direction](const Metric* run) {
      const double worsening = direction * contest.worsening(*row.base, run->estimate());
      return worsening > 0 && worsening >= std::log1p(bar);
    };
  };
  if (std::ranges::all_of(contest.head, matters_for_the(1))) {
    row.verdict = Verdict::regressed;
  } else if (std::ranges::all_of(contest.head, matters_for_the(-1))) {
    row.verdict = Verdict::improved;
  } else if (std::ranges::any_of(contest.head, matters_for_the(1))) {
    row.note = "it has been exact, but the re-runs disagree";
  } else {
    row.verdict = Verdict::unchanged;
    row.detectable = bar;
    if (*row.head != *row.base) row.note = under_bar_note({.change = bar});
  }
}

/// Takes back a verdict that a flicker of the base, or of the head's only run, would explain.
void allow_for_flicker(const Contest& contest, const history::Series& series, double flicker) {
  Row& row = *contest.row;
  if (row.verdict != Verdict::regressed && row.verdict != Verdict::improved) return;
  if (std::abs(contest.worsening(*row.base, *row.head)) > kFlickerMargin * flicker) return;
  if (*row.head == before_base(series)) {
    row.verdict = Verdict::inconclusive;
    row.note = "as in the run before the base, and this metric has flickered on main";
  } else if (contest.head.size() == 1) {
    row.verdict = row.verdict == Verdict::regressed ? Verdict::suspect : Verdict::inconclusive;
    row.note = "unconfirmed, and this metric has flickered on main";
  }
}

}  // namespace

void judge_exact_metrics(const Matched& matched, const Policy& policy) {
  // Where a metric has flickered in one benchmark, it may in any.
  std::map<std::string_view, double> flickers;
  for (const history::Series* series : matched.exact()) {
    double& flicker = flickers[series->metric];
    flicker = std::max(flicker, history::largest_flicker(series->values));
  }
  for (const history::Series* series : matched.exact()) {
    const Contest& contest = matched.contest_of(series);
    forget_verdict(*contest.row);
    contest.row->exact = true;
    judge_exactly(contest, policy.exact_bar_for(series->benchmark));
    allow_for_flicker(contest, *series, flickers[series->metric]);
  }
}

}  // namespace benchline
