// Judges a coverage suite. Its numbers have no noise, so one run of each side settles it.
#pragma once

#include <optional>
#include <span>

#include "analysis/judge/contest.hpp"
#include "analysis/judge/judge.hpp"

namespace benchline {

/// Each side united over its shards and re-runs.
struct UnitedCoverage {
  Run base_totals;  ///< Empty if the base has no coverage.
  Run head_totals;
  CoverageReport report;
};

/// Empty unless the head is nothing but coverage.
[[nodiscard]] std::optional<UnitedCoverage> unite_coverage(const Evidence& evidence);

/// A total is `regressed` or `improved` where it moved by `threshold`, or else its bar, as a share of the
/// base.
void judge_coverage(std::span<Contest> contests, std::optional<double> threshold);

}  // namespace benchline
