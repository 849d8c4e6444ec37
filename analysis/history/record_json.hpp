// Records and acceptances as JSON, to pass between a server and its clients.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "analysis/history/record.hpp"

namespace benchline::history {

// nlohmann_json finds these by argument. The readers throw its exceptions, or InputError.
void to_json(nlohmann::json& object, const Acceptance& acceptance);
void from_json(const nlohmann::json& object, Acceptance& acceptance);
void to_json(nlohmann::json& object, const Record& record);
void from_json(const nlohmann::json& object, Record& record);

}  // namespace benchline::history
