#include "analysis/formats/json_values.hpp"

#include <cmath>

#include "analysis/formats/json_text.hpp"
#include "analysis/formats/text.hpp"

namespace benchline {

using nlohmann::json;

const json& value_at(const json& object, std::initializer_list<const char*> path) {
  static const json absent;
  const json* value = &object;
  for (const char* key : path) {
    const auto found = value->find(key);
    if (found == value->end()) return absent;
    value = &*found;
  }
  return *value;
}

std::string text_at(const json& object, std::initializer_list<const char*> path) {
  const json& value = value_at(object, path);
  return value.is_string() ? value.get<std::string>() : "";
}

std::optional<double> finite_number(const json& value, double scale) {
  if (value.is_number()) return value.get<double>() * scale;
  if (value.is_null()) return std::nullopt;
  if (!value.is_string())
    throw InputError("it has a value of type {} where a number belongs", value.type_name());
  const std::string_view text = trim(value.get_ref<const std::string&>());
  if (text.empty()) return std::nullopt;
  const double number = number_in(text);
  return std::isfinite(number) ? std::optional(number * scale) : std::nullopt;
}

std::optional<double> number_at(const json& object, const char* key, double scale) {
  return finite_number(value_at(object, {key}), scale);
}

void append_numbers(std::vector<double>& samples, const json& list, double scale) {
  for (const json& value : list) {
    if (const auto number = finite_number(value, scale)) samples.push_back(*number);
  }
}

std::string parameter_list(const json& parameters) {
  std::string list;
  for (const auto& [key, given] : parameters.items()) {
    const json& value = given.contains("value") ? given["value"] : given;
    list += fmt::format("{}{}={}", list.empty() ? "" : ", ", key,
                        value.is_string() ? value.get<std::string>() : value.dump());
  }
  return list;
}

void for_each_entry(const json& list, const std::function<void(const json&)>& visit) {
  if (!list.is_array()) throw InputError("it has a value of type {} where a list belongs", list.type_name());
  size_t place = 0;
  try {
    for (const json& entry : list) {
      ++place;
      visit(entry);
    }
  } catch (const json::exception& error) {
    throw InputError("entry {} of {} can't be read: {:.200}", place, list.size(), json_complaint(error));
  } catch (const InputError& error) {
    throw InputError("entry {} of {} can't be read: {}", place, list.size(), error.what());
  }
}

}  // namespace benchline
