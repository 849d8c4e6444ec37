// Finds the lines that a change added or edited, and the covered files that they belong to.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "analysis/coverage/coverage.hpp"

namespace benchline {

/// By path within the repository.
using ChangedLines = std::map<std::string, LineSet, std::less<>>;

/// From the output of `git diff --unified=0 --no-prefix`.
[[nodiscard]] ChangedLines parse_diff(std::string_view diff);

/// `tracked` is every path of the repository. A covered file is the tracked one whose path ends its own, as
/// when it was built elsewhere, or else the only one that ends in its path, as when tests ran in a subfolder.
void mark_changed_lines(Coverage& coverage, const ChangedLines& changes,
                        const std::vector<std::string_view>& tracked);

}  // namespace benchline
