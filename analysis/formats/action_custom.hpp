// One result as github-action-benchmark holds it, in its custom JSON and in its history alike.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "analysis/results.hpp"

namespace benchline {

/// The `value` and `range` of an entry, in the entry's own unit. A range is free text; one that is not a
/// number, a percentage or a number with a unit of the same kind is left out.
[[nodiscard]] Summary action_result(const nlohmann::json& entry);

}  // namespace benchline
