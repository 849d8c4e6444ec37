// Holds the head against pinned commits, to catch what gets worse too slowly for any one comparison to show.
#include <algorithm>

#include "analysis/history/drift.hpp"
#include "analysis/judge/by_history.hpp"
#include "analysis/pattern.hpp"
#include "analysis/render/numbers.hpp"
#include "analysis/stats/change.hpp"
#include "analysis/stats/descriptive.hpp"

namespace benchline {
namespace {

using history::DriftEstimate;

/// A drift is over its budget when it is this many standard errors past it.
constexpr double kOverBudgetScore = 2;

std::string whole_percent(double change) { return format_change(std::abs(change) < 0.005 ? 0 : change, 0); }

/// Adds the head's own change where its verdict vouches for it, and a gain wherever it is likely.
double drift_at_head(const Row& row, const DriftEstimate& estimate) {
  using enum Verdict;
  if (estimate.error == 0) return estimate.at_head;
  const double with_own = estimate.at_base + estimated_worsening(row);
  if (row.verdict == regressed || row.verdict == suspect || row.verdict == accepted) return with_own;
  const bool moved = row.interval ? row.interval->low * row.interval->high > 0 : row.verdict != unchanged;
  return moved ? std::min<double>(with_own, estimate.at_head) : estimate.at_head;
}

std::string drift_note(const Contest& contest, const Drift& drift) {
  const Row& row = *contest.row;
  // Says "time", since the comment gives the change of a time in operations per second.
  std::string note = row.unit == kNanoseconds ? "time " : "";
  if (const auto plain = row.change()) {
    // The plain change may be partly the machine's, and the estimate partly the drift's.
    const double estimate = history::change_of(estimated_worsening(row), row.better);
    note += whole_percent(std::abs(estimate) < std::abs(*plain) ? estimate : *plain) + " here, ";
  }
  return fmt::format("{}{} since {}", note, drift.change ? whole_percent(*drift.change) : "up from 0",
                     short_commit(drift.since));
}

void apply_budget(const Contest& contest, const Policy::DriftBudget& budget, const DriftEstimate& estimate) {
  Row& row = *contest.row;
  if (!history::present(estimate.at_head) || !matches_pattern(budget.pattern, row.name)) return;
  const double at_head = drift_at_head(row, estimate);
  const auto is_real = [&](double size) { return std::abs(size) > history::kDriftScore * estimate.error; };
  const auto is_over = [&](double size) {
    return budget.limit && is_real(size) &&
           contest.as_fraction(size - kOverBudgetScore * estimate.error) > *budget.limit;
  };
  const bool has_ratio = std::abs(at_head) < stats::kUnboundedChange;
  // A suspect's own change is unproven, so it can't be what tips the budget.
  const bool over = is_over(at_head) && (row.verdict != Verdict::suspect || is_over(estimate.at_head));
  const Drift& drift = row.drifts.emplace_back(
      Drift{.since = budget.since,
            .change = has_ratio ? std::optional(history::change_of(at_head, row.better)) : std::nullopt,
            .over_budget = over});

  std::string note = drift_note(contest, drift);
  if (drift.over_budget) {
    note += fmt::format(", over the budget of {:.3g}%", *budget.limit * 100);
  } else if (!is_real(at_head) || std::abs(at_head) < contest.log_bar()) {
    return;
  } else if (budget.limit && contest.as_fraction(at_head) > *budget.limit) {
    note += ", perhaps over budget";
  }
  row.note += (row.note.empty() ? "" : "; ") + note;
}

DriftEstimate exact_drift(const Contest& contest, const history::Series& series, size_t pin) {
  if (!history::present(series.values[pin])) return {};
  const auto since_pin = [&](double value) {
    return static_cast<float>(contest.worsening(series.values[pin], value));
  };
  return {.at_head = since_pin(*contest.row->head), .at_base = since_pin(*contest.row->base), .error = 0};
}

/// Empty if no run at the pin is from the head's kind of machine.
std::vector<DriftEstimate> noisy_drift(history::Cohort& cohort, std::vector<history::CostRow> head,
                                       const Pin& pin) {
  // The best of the head's runs, so that a re-run can clear a spike.
  history::CostRow& best = head.front();
  for (const history::CostRow& rerun : head) {
    if (rerun.cpu != best.cpu) continue;
    std::ranges::transform(best.costs, rerun.costs, best.costs.begin(),
                           [](float a, float b) { return std::fmin(a, b); });
  }
  const auto unlike = [&](const history::CostRow& row) {
    return row.cpu != best.cpu && !row.cpu.empty() && !best.cpu.empty();
  };
  const auto alike_among_first = [&](size_t rows) {
    return rows - std::ranges::count_if(std::span(cohort.table).first(rows), unlike);
  };
  const size_t up_to_pin = alike_among_first(pin.position + 1);
  const size_t pin_end = alike_among_first(pin.end);
  if (up_to_pin == 0) return {};
  std::erase_if(cohort.table, unlike);
  cohort.table.push_back(best);
  return history::measure_drift(cohort.table, up_to_pin - 1, pin_end);
}

void check_pin(std::span<Contest> contests, const Pin& pin, const Run& head, const Policy& policy,
               Notes& notes) {
  const auto apply = [&](const Contest& contest, const DriftEstimate& estimate) {
    for (const Policy::DriftBudget& budget : policy.drift_budgets) {
      if (budget.since == pin.name) apply_budget(contest, budget, estimate);
    }
  };
  const Matched matched(contests, pin.record);
  for (const history::Series* series : matched.exact()) {
    apply(matched.contest_of(series), exact_drift(matched.contest_of(series), *series, pin.position));
  }
  bool unlike_machines = false;
  for (history::Cohort& cohort : history::cohorts_of(pin.record, matched.noisy(), policy)) {
    const auto estimates = noisy_drift(cohort, matched.head_rows(cohort, head), pin);
    unlike_machines |= estimates.empty();
    for (size_t b = 0; b < estimates.size(); ++b) apply(matched.contest_of(cohort.series[b]), estimates[b]);
  }
  if (unlike_machines) {
    notes.push_back(fmt::format(
        "Drift since {} is not checked: that was measured on another kind of machine.", pin.name));
  }
}

void note_drift(std::span<const Contest> contests, const std::string& since, Notes& notes) {
  std::vector<double> changes;
  for (const Contest& contest : contests) {
    const auto drift = std::ranges::find(contest.row->drifts, since, &Drift::since);
    if (contest.row->metric == contests.front().row->metric && drift != contest.row->drifts.end() &&
        drift->change) {
      changes.push_back(*drift->change);
    }
  }
  if (changes.empty()) return;
  const auto [least, most] = std::ranges::minmax(changes);
  notes.push_back(fmt::format(
      "Since {}, {} has changed by {} in the median ({} to {}), leaving out what may be the machines' doing.",
      short_commit(since), contests.front().row->metric, whole_percent(stats::median(changes)),
      whole_percent(least), whole_percent(most)));
}

}  // namespace

Notes check_drift(std::span<Contest> contests, const Evidence& evidence, const Policy& policy) {
  Notes notes;
  for (const Pin& pin : evidence.pins) {
    if (pin.record.commits.empty()) {
      notes.push_back(
          fmt::format("Drift since {} is not checked: no run is stored for it or its ancestors. If it is a "
                      "tag, the checkout must have fetched it.",
                      pin.name));
      continue;
    }
    if (pin.commits_back > 0) {
      notes.push_back(
          fmt::format("{} has no run, so drift is from its ancestor {} back.", pin.name, pin.commits_back));
    }
    check_pin(contests, pin, evidence.head, policy, notes);
    note_drift(contests, pin.name, notes);
  }
  for (const Contest& contest : contests) {
    if (std::ranges::none_of(contest.row->drifts, &Drift::over_budget)) continue;
    contest.row->verdict = Verdict::regressed;
    contest.row->detectable.reset();
  }
  return notes;
}

}  // namespace benchline
