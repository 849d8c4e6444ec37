// Coverage as a run like any other.
#pragma once

#include <optional>

#include "analysis/results.hpp"

namespace benchline {

/// With one benchmark, `coverage`, whose metrics are the totals, so that they have a history.
/// Throws InputError if no file has a line.
[[nodiscard]] Measurement coverage_measurement(Coverage coverage);

/// All the coverage of a run, united over its shards and re-runs; empty if it has none.
[[nodiscard]] std::optional<Coverage> coverage_of(const Run& run);

/// Whether the run is not empty and holds nothing but coverage.
[[nodiscard]] bool is_coverage(const Run& run);

}  // namespace benchline
