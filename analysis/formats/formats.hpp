// Turns the bytes of a result file into measurements, whatever harness wrote it.
#pragma once

#include <string_view>

#include "analysis/results.hpp"

namespace benchline {

/// Recognises the format by content. Logs around the results are passed over, and each result document
/// in the text becomes a measurement, with at least one benchmark.
///
/// Throws InputError saying what is wrong and where; the caller adds the file's name.
[[nodiscard]] Run read_results(std::string_view bytes);

/// Where different programs of a run use one name, prefixes it with each program's, so that they don't
/// pass for re-runs of one benchmark.
void separate_programs(Run& run);

}  // namespace benchline
