// Undoes what github-action-benchmark did to each harness's results, to give what Benchline's reader would.
#pragma once

#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "analysis/results.hpp"

namespace benchline {

/// `tool` is the action's name for the harness. Throws InputError.
[[nodiscard]] Measurement read_action_benches(std::string_view tool, const nlohmann::json& benches);

}  // namespace benchline
