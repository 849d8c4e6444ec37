// The parts of a verdict that draw on what is stored about main. docs/history.md explains them.
#pragma once

#include <span>
#include <vector>

#include "analysis/history/cohorts.hpp"
#include "analysis/history/landings.hpp"
#include "analysis/judge/judge.hpp"
#include "analysis/judge/methods.hpp"

namespace benchline {

/// Contests that have a series in a record, with those series.
class Matched {
 public:
  Matched(std::span<Contest> contests, const history::Record& record);

  [[nodiscard]] const std::vector<const history::Series*>& exact() const { return exact_; }
  [[nodiscard]] const std::vector<const history::Series*>& noisy() const { return noisy_; }
  [[nodiscard]] Contest& contest_of(const history::Series* series) const {
    return *contests_[series - first_];
  }

  /// The head's costs of a cohort: a row for its first measurement, and one for each re-run.
  [[nodiscard]] std::vector<history::CostRow> head_rows(const history::Cohort& cohort, const Run& head) const;

 private:
  const history::Series* first_;
  std::vector<Contest*> contests_;  ///< By the record's series; null for those without one.
  std::vector<const history::Series*> exact_;
  std::vector<const history::Series*> noisy_;
};

/// For a base with enough ancestors to learn each benchmark's noise from.
[[nodiscard]] Notes judge_by_history(std::span<Contest> contests, const Matched& matched,
                                     const Evidence& evidence, std::span<const history::Landing> landings,
                                     const Policy& policy);

/// Makes the row `inconclusive`, for another method to judge it anew.
void forget_verdict(Row& row);

/// Judges anew the rows whose history shows no noise.
void judge_exact_metrics(const Matched& matched, const Policy& policy);

/// Gives rows their drift since each pin, and fails those that are over a budget.
[[nodiscard]] Notes check_drift(std::span<Contest> contests, const Evidence& evidence, const Policy& policy);

/// Turns the verdicts that people have accepted into `accepted`.
void apply_acceptances(std::span<Contest> contests, const Evidence& evidence,
                       std::span<const history::Landing> landings);

/// Turns the verdicts that the policy mutes into `muted`.
void apply_mutes(std::span<Row> rows, const Policy& policy);

/// The size at which a row is accepted, in log units. It has a base and a head.
[[nodiscard]] double estimated_worsening(const Row& row);

}  // namespace benchline
