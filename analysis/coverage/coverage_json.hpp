// Coverage and its report in Benchline's own JSON documents. Readers throw as nlohmann::json does.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "analysis/coverage/coverage.hpp"

namespace benchline {

[[nodiscard]] nlohmann::json coverage_to_json(const Coverage& coverage);

/// The result is as from `merge_files`. Throws InputError for counts that can't be.
[[nodiscard]] Coverage coverage_from_json(const nlohmann::json& object);

[[nodiscard]] nlohmann::json coverage_report_to_json(const CoverageReport& report);
[[nodiscard]] CoverageReport coverage_report_from_json(const nlohmann::json& object);

}  // namespace benchline
