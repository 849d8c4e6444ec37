// Optional fields in Benchline's own JSON documents. Heavy to compile: include it from source files only.
#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

namespace benchline {

template <typename T>
[[nodiscard]] nlohmann::json or_null(const std::optional<T>& value) {
  return value ? nlohmann::json(*value) : nlohmann::json();
}

/// Empty if the key is absent or null.
template <typename T>
[[nodiscard]] std::optional<T> optional_at(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->get<T>();
}

/// Writes U+FFFD for bytes that are not UTF-8, where `dump` would throw.
[[nodiscard]] inline std::string json_text(const nlohmann::json& value, int indent = -1) {
  return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace benchline
