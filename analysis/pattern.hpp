// Patterns that select benchmarks by name.
#pragma once

#include <string_view>

namespace benchline {

/// `*` stands for any text. Every other character stands for itself, since names are full of `[`, `?` and
/// `\`.
[[nodiscard]] bool matches_pattern(std::string_view pattern, std::string_view name);

}  // namespace benchline
