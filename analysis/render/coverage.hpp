// The body of a coverage suite's section, for the comment and for a terminal.
#pragma once

#include <string>

#include "analysis/coverage/coverage.hpp"

namespace benchline {

/// The `diff` block, the word on the changed lines, and a table of at most `max_files` files.
[[nodiscard]] std::string coverage_markdown(const CoverageReport& report, size_t max_files);

[[nodiscard]] std::string coverage_text(const CoverageReport& report);

}  // namespace benchline
