// A project's own rules, from benchline.toml. docs/policy.md describes the file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/results.hpp"

namespace benchline {

/// The smallest change that matters for one benchmark, as a fraction.
struct Bar {
  double change = 0;
  bool raised_by_layout = false;
};

struct Policy {
  struct Override {
    std::string pattern;
    std::optional<double> min_change;
    std::optional<double> layout;  ///< How far code layout alone has been seen to move it.
  };

  struct Mute {
    std::string pattern;
    std::string metric;  ///< Empty for all.
    std::string reason;
  };

  struct DriftBudget {
    std::string since;  ///< A tag or a commit.
    std::string pattern;
    std::optional<double> limit;  ///< Without one, the drift is only reported.
  };

  double min_change = 0.03;
  std::optional<double> min_exact_change;  ///< For metrics without noise, in place of their benchmarks' bars.
  std::vector<Override> overrides;         ///< A later one wins.
  std::map<std::string, Better, std::less<>> directions;
  std::vector<Mute> mutes;
  std::vector<DriftBudget> drift_budgets;

  [[nodiscard]] Bar bar_for(std::string_view benchmark) const;
  [[nodiscard]] double exact_bar_for(std::string_view benchmark) const;
  /// Null if the row is not muted.
  [[nodiscard]] const Mute* mute_for(std::string_view benchmark, std::string_view metric) const;
  [[nodiscard]] Better direction_of(const Metric& metric) const;
};

/// Empty text gives the defaults. Throws InputError with the line, also for a key that it does not know:
/// a misspelt rule must not pass for one in force.
[[nodiscard]] Policy parse_policy(std::string_view toml);

}  // namespace benchline
