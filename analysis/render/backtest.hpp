// Writes what a replay of a project's history showed.
#pragma once

#include <span>
#include <string>

#include "analysis/history/backtest.hpp"
#include "analysis/render/render.hpp"

namespace benchline {

/// CSV has the figures of each benchmark only.
[[nodiscard]] std::string render_backtests(std::span<const history::Backtest> backtests, Output output);

}  // namespace benchline
