// Turns what the user typed for each side into commands that differ in nothing but the code they run.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace benchline {

using Arguments = std::vector<std::string>;

/// Splits plain words and quotes here, since a shell's start-up would be timed too. Anything more goes to `sh
/// -c`.
[[nodiscard]] Arguments parse_command_line(const std::string& text);

/// The base's and the head's. If either needs a shell, both get one; and their programs get equally long
/// paths.
[[nodiscard]] std::pair<Arguments, Arguments> parse_both(const std::string& base, const std::string& head);

}  // namespace benchline
