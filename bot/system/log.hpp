// Progress and warnings, on standard error, where they don't mix with results.
#pragma once

#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "analysis/render/escape.hpp"

namespace benchline {

/// Writes one line, in which users' text can't act as a command.
template <typename... Args>
void say(fmt::format_string<Args...> format, Args&&... args) {
  std::fputs((plain_line(fmt::format(format, std::forward<Args>(args)...)) + '\n').c_str(), stderr);
}

}  // namespace benchline
