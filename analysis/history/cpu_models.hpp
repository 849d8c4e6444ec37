// Makes runs from different CPU models comparable.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/history/costs.hpp"

namespace benchline::history {

/// The table as if every run had been on `cpu`, so that a step is seen whichever models measured it. Each
/// benchmark's offset between two models comes from neighbouring runs on the two; a cost with no such
/// neighbours becomes absent. The rows keep their `cpu`.
[[nodiscard]] std::vector<CostRow> as_if_on(std::string_view cpu, CostTable table);

/// The model with the most runs.
[[nodiscard]] std::string_view usual_cpu(CostTable table);

}  // namespace benchline::history
