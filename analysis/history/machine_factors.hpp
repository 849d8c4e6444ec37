// Takes the ways in which machines differ out of a long history.
//
// Comparing with similar runs would not do here: neighbouring runs are similar, and would cancel a step.
#pragma once

#include <vector>

#include "analysis/history/costs.hpp"

namespace benchline::history {

/// `residuals` is by benchmark, then run. Removes the strongest pattern that comes and goes from one run to
/// the next across benchmarks: the first principal component of the differences between neighbouring runs.
void remove_machine_factor(std::vector<Costs>& residuals);

}  // namespace benchline::history
