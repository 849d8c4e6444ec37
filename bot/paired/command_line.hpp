// Turns what the user typed for each side into commands that differ in nothing but the code they run.
#pragma once

#include <string>
#include <vector>

namespace benchline {

using Arguments = std::vector<std::string>;

/// Splits plain words and quotes here, since a shell's start-up would be timed too. Anything more goes to `sh
/// -c`.
[[nodiscard]] Arguments parse_command_line(const std::string& text);

/// Doubles slashes in the shorter of the two programs' paths until both are equally long. A path is copied to
/// the stack and often to the heap, so its length shifts the alignment of all that follows.
void equalise_paths(Arguments& base, Arguments& head);

}  // namespace benchline
