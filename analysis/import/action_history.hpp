// Reads data.js, the history that github-action-benchmark keeps on a project's gh-pages branch.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/results.hpp"

namespace benchline {

struct ActionRun {
  std::string suite;  ///< The `name` that the action was given.
  std::string commit;
  int64_t milliseconds = 0;  ///< When it was stored, since 1970.
  Measurement measurement;
};

/// Also the bare JSON of the action's `external-data-json-path`.
[[nodiscard]] bool is_action_history(std::string_view text);

/// The runs of all suites, oldest first; at least one. `text` is as from `plain_text`.
/// Throws InputError, with the line, if any part can't be read.
[[nodiscard]] std::vector<ActionRun> read_action_history(std::string_view text);

}  // namespace benchline
