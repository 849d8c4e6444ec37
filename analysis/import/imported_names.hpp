// github-action-benchmark's history lacks parts of some names: Go's package, Catch2's test case, JMH's mode
// and BenchmarkDotNet's job. This finds the full names that later uploads give to the same benchmarks.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "analysis/results.hpp"

namespace benchline {

/// The `program` of every measurement that was imported from such a history.
inline constexpr std::string_view kActionHistoryProgram = "github-action-benchmark";

using Renames = std::map<std::string, std::string, std::less<>>;

/// From each imported name to the one name in the run that is it with a scope or a variant added.
/// A name that the run has as it is, or that several could complete, is left out.
[[nodiscard]] Renames complete_names(const std::set<std::string, std::less<>>& imported, const Run& run);

/// Gives the run's benchmarks the imported names that `renames` would complete to theirs.
void shorten_names(Run& run, const Renames& renames);

}  // namespace benchline
