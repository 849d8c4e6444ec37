// Writes a branch's change points.
#pragma once

#include <span>
#include <string>

#include "analysis/history/change_log.hpp"
#include "analysis/render/render.hpp"

namespace benchline {

[[nodiscard]] std::string render_changes(std::span<const history::ChangeLog> logs, Output output);

}  // namespace benchline
