// Measures a report's suspects once more, to confirm or clear them.
#pragma once

#include <string>
#include <vector>

#include "analysis/report.hpp"
#include "analysis/results.hpp"

namespace benchline {

/// The benchmarks that a re-run on the same machine can settle. There are none if most of the suite is
/// suspect, since a slow machine would only agree with itself.
[[nodiscard]] std::vector<std::string> suspects_in(const SuiteReport& suite);

/// Runs a shell command that measures at least `suspects`, and returns their results alone.
///
/// Google Benchmark programs are narrowed through their environment. For others, `{names}` in the command
/// becomes the quoted names. Results are taken from the file $BENCHMARK_OUT, else from those of
/// `result_files` that the command rewrote, which are then put back, else from what it printed. Throws Error
/// if there are none.
[[nodiscard]] Run rerun_suspects(const std::string& command_line, const std::vector<std::string>& suspects,
                                 const std::vector<std::string>& result_files);

}  // namespace benchline
