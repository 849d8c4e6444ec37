// What people have said may be let through: accepted regressions, and muted benchmarks.
#include <algorithm>
#include <map>

#include "analysis/judge/by_history.hpp"
#include "analysis/stats/change.hpp"

namespace benchline {
namespace {

/// The row's change in log units, positive for the worse: the interval's ends, or else the plain change
/// twice.
Interval worsening_range(const Row& row) {
  const double sign = row.better == Better::lower ? 1 : -1;
  const auto worsening = [sign](double change) { return sign * stats::log_change(1, 1 + change); };
  if (!row.interval) {
    const double plain = sign * stats::log_change(*row.base, *row.head);
    return {plain, plain};
  }
  const double one_end = worsening(row.interval->low);
  const double other_end = worsening(row.interval->high);
  return {std::min(one_end, other_end), std::max(one_end, other_end)};
}

void apply_acceptance(const Contest& contest, const history::Acceptance& acceptance) {
  Row& row = *contest.row;
  // The same code, measured again, must not turn red through noise.
  const double leeway = row.exact ? 1e-9 : contest.log_bar();
  const bool within = worsening_range(row).low <= acceptance.worsening + leeway;
  const std::string size = acceptance.worsening < stats::kUnboundedChange
                               ? fmt::format("up to {:.0f}%", contest.as_fraction(acceptance.worsening) * 100)
                               : "it";
  row.note = within ? fmt::format("{} accepted {}: {}", acceptance.by, size, acceptance.reason)
                    : fmt::format("{} accepted only {}", acceptance.by, size);
  if (within) row.verdict = Verdict::accepted;
}

}  // namespace

double estimated_worsening(const Row& row) {
  const auto [low, high] = worsening_range(row);
  return (low + high) / 2;
}

void apply_acceptances(std::span<Contest> contests, const Evidence& evidence,
                       std::span<const history::Landing> landings) {
  std::map<std::pair<std::string_view, std::string_view>, const history::Acceptance*> in_force;
  const auto add = [&](const history::Acceptance& one) { in_force[{one.benchmark, one.metric}] = &one; };
  for (const history::Landing& landing : landings) {
    // It has yet to land, so this may be the commit that brings it.
    if (evidence.on_default_branch && !landing.commit) add(*landing.acceptance);
  }
  std::ranges::for_each(evidence.accepted, add);

  for (const Contest& contest : contests) {
    const Row& row = *contest.row;
    if (row.verdict != Verdict::regressed && row.verdict != Verdict::suspect) continue;
    if (const auto found = in_force.find({row.name, row.metric}); found != in_force.end()) {
      apply_acceptance(contest, *found->second);
    }
  }
}

void apply_mutes(std::span<Row> rows, const Policy& policy) {
  using enum Verdict;
  for (Row& row : rows) {
    if (row.verdict != regressed && row.verdict != suspect && row.verdict != improved) continue;
    const Policy::Mute* mute = policy.mute_for(row.name, row.metric);
    if (mute == nullptr) continue;
    row.note =
        fmt::format("would be {}{}{}", name_of(row.verdict), mute->reason.empty() ? "" : "; ", mute->reason);
    row.verdict = muted;
  }
}

}  // namespace benchline
