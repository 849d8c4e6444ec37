#include "analysis/judge/coverage.hpp"

#include <cmath>

#include "analysis/coverage/coverage_run.hpp"
#include "analysis/judge/methods.hpp"

namespace benchline {

std::optional<UnitedCoverage> unite_coverage(const Evidence& evidence) {
  if (!is_coverage(evidence.head)) return std::nullopt;
  const std::optional<Coverage> base = coverage_of(evidence.base);
  const Coverage head = coverage_of(evidence.head).value();
  return UnitedCoverage{.base_totals = base ? Run{coverage_measurement(*base)} : Run(),
                        .head_totals = {coverage_measurement(head)},
                        .report = compare_coverage(base, head)};
}

void judge_coverage(std::span<Contest> contests, std::optional<double> threshold) {
  for (const Contest& contest : contests) {
    Row& row = *contest.row;
    const double bar = threshold.value_or(contest.bar.change);
    const double gain = (*row.head - *row.base) * (row.better == Better::higher ? 1 : -1);
    row.verdict = Verdict::unchanged;
    if (gain == 0) continue;
    if (std::abs(gain) >= bar * *row.base) {
      row.verdict = gain > 0 ? Verdict::improved : Verdict::regressed;
    } else {
      row.note = under_bar_note({bar});
    }
  }
}

}  // namespace benchline
