// Gives enumerators the names they have in files, on the command line and in the database.
#pragma once

#include <algorithm>
#include <string_view>

#include <fmt/format.h>

#include "analysis/error.hpp"

namespace benchline {

/// Specialised beside each enum as an array of names, in the order of the enumerators.
template <typename Enum>
inline constexpr auto kNames = nullptr;

template <typename Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return kNames<Enum>.at(static_cast<size_t>(value));
}

/// Throws InputError, listing the valid names.
template <typename Enum>
[[nodiscard]] Enum from_name(std::string_view name) {
  const auto found = std::ranges::find(kNames<Enum>, name);
  if (found == kNames<Enum>.end()) {
    throw InputError("\"{}\" is not one of: {}", name, fmt::join(kNames<Enum>, ", "));
  }
  return static_cast<Enum>(found - kNames<Enum>.begin());
}

}  // namespace benchline
