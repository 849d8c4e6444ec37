// Decides what changed between a base and a head. Does no I/O. docs/verdicts.md explains the methods.
#pragma once

#include <optional>

#include "analysis/history/record.hpp"
#include "analysis/policy.hpp"
#include "analysis/report.hpp"
#include "analysis/results.hpp"

namespace benchline {

/// The runs around a commit that a drift budget names.
struct Pin {
  std::string name;
  /// Runs around the pinned one, then runs that lead to the base. Empty if it has no measured ancestor.
  history::Record record;
  size_t position = 0;      ///< Of the pinned run in the record.
  size_t end = 0;           ///< Of the runs around it.
  size_t commits_back = 0;  ///< 0 if the pinned commit itself has a run.
};

struct Evidence {
  Run head;
  Run base;              ///< Empty if there is no baseline. Not used if the head brings its own, as pairs.
  history::Record main;  ///< The latest runs up to the base's own.
  std::vector<Pin> pins;
  std::vector<history::Acceptance>
      accepted;  ///< For the head's commit, pull request or branch; oldest first.
  bool on_default_branch = false;
};

struct Rules {
  Policy policy;
  /// Asks for the plain rule at this fraction, in place of the best method that the evidence allows.
  std::optional<double> threshold;
};

/// Whether any measurement of the run was taken in pairs with its base.
[[nodiscard]] bool is_paired(const Run& run);

/// Takes out of a paired run the benchmarks that were measured only without pairs, to be judged on their own.
[[nodiscard]] Run take_unpaired(Run& run);

/// Too little evidence is not an error: the verdict is `inconclusive`, and a note says why.
/// The caller fills in the suite's name and the commits.
[[nodiscard]] SuiteReport judge(const Evidence& evidence, const Rules& rules);

}  // namespace benchline
