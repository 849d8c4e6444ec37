// Decides what changed between a base and a head. Does no I/O. docs/verdicts.md explains the methods.
#pragma once

#include <optional>

#include "analysis/policy.hpp"
#include "analysis/report.hpp"
#include "analysis/results.hpp"

namespace benchline {

struct Evidence {
  Run head;
  Run base;  ///< Empty if there is no baseline. Not used if the head brings its own, as pairs.
};

struct Rules {
  Policy policy;
  /// Asks for the plain rule at this fraction, in place of the best method that the evidence allows.
  std::optional<double> threshold;
};

/// Whether any measurement of the run was taken in pairs with its base.
[[nodiscard]] bool is_paired(const Run& run);

/// Too little evidence is not an error: the verdict is `inconclusive`, and a note says why.
/// The caller fills in the suite's name and the commits.
[[nodiscard]] SuiteReport judge(const Evidence& evidence, const Rules& rules);

}  // namespace benchline
