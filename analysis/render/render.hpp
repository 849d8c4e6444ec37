// Writes a report for people and for programs. Each format has a source file of its own.
#pragma once

#include <array>
#include <string>

#include "analysis/report.hpp"

namespace benchline {

enum class Output { terminal, markdown, json, csv };
template <>
inline constexpr auto kNames<Output> = std::array{"terminal", "markdown", "json", "csv"};

[[nodiscard]] std::string render_terminal(const Report& report, bool colour);

/// Leaves a little of GitHub's 65,536 bytes for the caller's marker.
inline constexpr size_t kCommentBytes = 65'000;

/// The pull request comment. If it would pass `max_bytes`, it keeps the most urgent rows and says so.
[[nodiscard]] std::string render_markdown(const Report& report, size_t max_bytes = kCommentBytes);

[[nodiscard]] std::string render_json(const Report& report);

/// Reads what `render_json` wrote. Throws Error if the text is anything else.
[[nodiscard]] Report parse_report(std::string_view text);

[[nodiscard]] std::string render_csv(const Report& report);

}  // namespace benchline
