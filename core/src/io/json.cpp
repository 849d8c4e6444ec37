#include "io/json.hpp"

#include <cmath>

namespace tdict::detail {

JsonDocument::JsonDocument(std::string_view operation, const std::string& text, int max_depth) {
  // A first pass that keeps nothing. The library's ordered objects would take quadratic time.
  std::ignore = json::parse(text, [&](int depth, json::parse_event_t event, const json& parsed) {
    if (depth > max_depth) fail(operation, "the metadata is nested more than ", max_depth, " deep");
    if (depth == 1 && event == json::parse_event_t::key) keys.push_back(parsed.get<std::string>());
    return false;
  });
  root = json::parse(text);
  if (root.is_object() && root.size() != keys.size()) fail(operation, "the metadata has the same key twice");
}

JsonObject& JsonObject::add(const std::string& key, const json& value) {
  members_.append(members_.empty() ? "" : ",").append(json(key).dump()).append(":").append(value.dump());
  return *this;
}

std::string JsonObject::text(std::string_view operation) const {
  // With room for the braces, and for the padding that safetensors adds.
  if (std::ssize(members_) + 128 > kMaxJsonBytes) {
    fail(operation, "the metadata exceeds ", kMaxJsonBytes, " bytes");
  }
  return "{" + members_ + "}";
}

json datum_to_json(std::string_view operation, const Datum& datum) {
  if (const auto* flag = std::get_if<bool>(&datum)) return *flag;
  if (const auto* integer = std::get_if<std::int64_t>(&datum)) return *integer;
  if (const auto* text = std::get_if<std::string>(&datum)) return *text;
  // With a lower limit, so that whatever is saved can be loaded, however deep in a dict it lies.
  if (const auto* nested = std::get_if<Json>(&datum)) return JsonDocument(operation, nested->text, 100).root;
  if (const auto* real = std::get_if<double>(&datum)) {
    if (!std::isfinite(*real)) {
      fail(operation, "JSON cannot hold the non-tensor value ", *real, "; use a tensor");
    }
    return *real;
  }
  return nullptr;
}

Datum datum_from_json(const json& value) {
  if (value.is_null()) return {};
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return value.get<double>();
  const bool too_large = value.is_number_unsigned() && value.get<std::uint64_t>() > INT64_MAX;
  if (value.is_number_integer() && !too_large) return value.get<std::int64_t>();
  return Json{value.dump()};
}

json shape_to_json(Dims shape) { return json::array_t(shape.begin(), shape.end()); }

Shape shape_from_json(std::string_view operation, const json& value) {
  if (!value.is_array() || value.size() > kMaxRank) {
    fail(operation, "a shape must be a list of at most ", kMaxRank, " sizes, not ",
         value.dump().substr(0, 80));
  }
  Shape shape;
  for (const json& size : value) shape.push_back(count_from_json(operation, size));
  check_shape(operation, shape);
  return shape;
}

std::int64_t count_from_json(std::string_view operation, const json& value) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > INT64_MAX) {
    fail(operation, value.dump().substr(0, 80), " is not a valid size or position");
  }
  return value.get<std::int64_t>();
}

}  // namespace tdict::detail
