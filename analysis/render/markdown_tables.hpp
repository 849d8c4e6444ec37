// The tables of one suite's section in the comment.
#pragma once

#include <span>
#include <string>

#include "analysis/render/outline.hpp"

namespace benchline {

/// Which deltas are coloured. GitHub renders only so much math on a page.
enum class Colours { all, significant, none };

/// One line for each benchmark, in the order given, with the row that gave it its verdict.
[[nodiscard]] std::string news_table(std::span<const Entry* const> entries, Colours colours);

/// The table of times, then that of the other metrics. Without a base they have no columns for it.
[[nodiscard]] std::string detail_tables(std::span<const Entry* const> entries, bool compared,
                                        Colours colours);

}  // namespace benchline
