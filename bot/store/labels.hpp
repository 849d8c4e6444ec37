// Checks the names under which results are filed.
#pragma once

#include <string_view>

#include "bot/store/store.hpp"

namespace benchline {

/// Throws InputError unless `text` is one short, non-empty line. `what` names it in the message.
void check_label(std::string_view what, std::string_view text);

/// With hashes in lower case. Throws InputError for a bad name, or a commit that is its own ancestor.
[[nodiscard]] Line checked_line(Line line);

}  // namespace benchline
