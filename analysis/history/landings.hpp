// Finds where accepted regressions reached a branch, and starts their benchmarks' baselines anew there.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/history/cohorts.hpp"
#include "analysis/history/record.hpp"
#include "analysis/policy.hpp"

namespace benchline::history {

struct Landing {
  const Acceptance* acceptance = nullptr;
  const Series* series = nullptr;
  std::optional<size_t> commit;  ///< Empty while the change has not reached the branch.
};

/// One for each acceptance whose series is in the record.
///
/// A squash or a rebase gives the change a new commit, which nothing ties to the old one. So unless the
/// accepted commit itself is on the branch, the change is taken to have landed at the first commit after its
/// base where the benchmark got worse by half of the accepted size.
[[nodiscard]] std::vector<Landing> find_landings(const Record& record, const Policy& policy);

/// Moves what came before each landing to the level after it. The noise that was learnt is kept.
void restart_baselines(Cohort& cohort, std::span<const Landing> landings);

}  // namespace benchline::history
