// The pieces that the comment's tables are made of.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/report.hpp"

namespace benchline {

inline constexpr std::string_view kGreen = "#35bf28";
inline constexpr std::string_view kRed = "#d91a1a";
inline constexpr std::string_view kAmber = "#D29922";
inline constexpr std::string_view kGrey = "#8b949e";

/// Colour exists in GitHub's Markdown only as math. The backticks keep `\%` whole on GitHub and Gitea alike.
[[nodiscard]] std::string coloured(std::string_view colour, std::string_view tex);

/// A row's change as the comment shows it: for a time, in operations per second.
[[nodiscard]] std::optional<double> shown_change(const Row& row);

/// The change, green for better and red for worse if `in_colour`, and bold if it is significant.
[[nodiscard]] std::string change_cell(const Row& row, bool in_colour);

/// The interval of the shown change; empty if the row has none.
[[nodiscard]] std::string interval_cell(const Row& row);

/// A sign and a word that need neither colour nor bold; empty for `unchanged`.
[[nodiscard]] std::string verdict_mark(Verdict verdict);

/// A value with its unit, which may be the user's own text.
[[nodiscard]] std::string quantity_cell(std::optional<double> value, std::string_view unit);

[[nodiscard]] std::string ops_cell(std::optional<double> nanoseconds);

[[nodiscard]] std::string table_line(std::initializer_list<std::string_view> cells);

}  // namespace benchline
