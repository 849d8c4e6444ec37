// Lenient access to other tools' JSON. Heavy to compile: include it from source files only.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

namespace benchline {

/// The value at a path of keys, or null if there is none.
[[nodiscard]] const nlohmann::json& value_at(const nlohmann::json& object,
                                             std::initializer_list<const char*> path);

/// Empty unless a string is there.
[[nodiscard]] std::string text_at(const nlohmann::json& object, std::initializer_list<const char*> path);

/// A number, which may be in quotes. Empty for null, "" and what is not finite; throws InputError for the
/// rest.
[[nodiscard]] std::optional<double> finite_number(const nlohmann::json& value, double scale = 1);

/// As `finite_number`; also empty if the key is absent.
[[nodiscard]] std::optional<double> number_at(const nlohmann::json& object, const char* key,
                                              double scale = 1);

/// Appends the finite numbers of a list, which may be null.
void append_numbers(std::vector<double>& samples, const nlohmann::json& list, double scale = 1);

/// An object as `a=1, b=2`, in the order of its keys. Empty for null.
[[nodiscard]] std::string parameter_list(const nlohmann::json& parameters);

/// Visits the entries of a list. Whatever goes wrong in one is thrown as an InputError that gives its place.
void for_each_entry(const nlohmann::json& list, const std::function<void(const nlohmann::json&)>& visit);

}  // namespace benchline
