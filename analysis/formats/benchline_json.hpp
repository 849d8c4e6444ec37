// Benchline's own result format, which holds a run exactly, pairs included.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "analysis/formats/json_text.hpp"

namespace benchline {

extern const JsonFormat kBenchlineJson;

[[nodiscard]] nlohmann::json run_to_json(const Run& run);

/// Checks the results as any reader does. Throws InputError or nlohmann::json's exceptions.
[[nodiscard]] Run run_from_json(const nlohmann::json& document);

}  // namespace benchline
