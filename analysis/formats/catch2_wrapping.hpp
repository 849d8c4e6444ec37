// Undoes the wrapping of names in Catch2's console output.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace benchline {

/// Joins the lines of a text that was wrapped at `width`. Catch2 breaks at spaces, which it drops, and at
/// punctuation, so there the space is a guess; the same lines always give the same text.
[[nodiscard]] std::string unwrap_catch2_text(std::span<const std::string_view> lines, size_t width);

/// `test case::section::section`, from the lines of the heading above a table.
[[nodiscard]] std::string catch2_scope(std::span<const std::string_view> heading, size_t width);

}  // namespace benchline
