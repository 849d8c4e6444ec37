// Keeps one comment on a pull request current.
#pragma once

#include <string_view>

#include "analysis/report.hpp"
#include "bot/forge/forge.hpp"

namespace benchline {

enum class Published { posted, edited, already_current };

/// Reports with the same `topic` share a comment.
Published publish_report(const Forge& forge, int pull_request, std::string_view topic, const Report& report);

}  // namespace benchline
