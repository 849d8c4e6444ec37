// Finds the commit that made one benchmark worse, by paired measurement.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/paired/command_line.hpp"
#include "bot/paired/runner.hpp"

namespace benchline {

struct BisectPlan {
  std::string good;  ///< Full hashes.
  std::string bad;
  std::string build;
  Arguments command;
  PairedPlan pairs;  ///< `only` names the benchmark; the two commands are filled in for each step.
};

struct BisectResult {
  /// The commits that may be the cause, oldest first. Empty if the bad commit is not worse than the good one.
  std::vector<std::string> candidates;
  /// Whether there is one candidate, and measuring it against its parent confirmed it.
  bool clear = false;
  std::string metric;
  std::optional<double> total_change;  ///< From the good commit to the bad one.
  std::optional<double> change;        ///< Over the candidates.
  std::vector<std::string> skipped;    ///< Each a commit with the reason.
  std::string conclusion;              ///< For people.
};

/// Follows first parents. Throws InputError if the two ends are unrelated, or either can't be built or
/// measured.
[[nodiscard]] BisectResult bisect(const BisectPlan& plan);

}  // namespace benchline
