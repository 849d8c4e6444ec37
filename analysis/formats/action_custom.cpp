// Reads github-action-benchmark's custom JSON: a list of names, units and values.
#include "analysis/formats/action_custom.hpp"

#include <cmath>

#include "analysis/formats/json_values.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

std::optional<double> spread_in(std::string_view range, double value, std::string_view value_unit) {
  for (const std::string_view sign : {"stddev:", "±", "+/-", "+-"}) {
    range = trim(range);
    consume(range, sign);
  }
  range = trim(range);
  const size_t number_end = std::min(range.find_first_not_of("0123456789.eE+-"), range.size());
  const auto spread = to_number(range.substr(0, number_end));
  const std::string_view suffix = trim(range.substr(number_end));
  if (!spread || suffix.empty()) return spread;
  if (suffix == "%") return value * *spread / 100;
  const Unit from = normalise_unit(suffix);
  const Unit to = normalise_unit(value_unit);
  return from.name == to.name ? std::optional(*spread * from.scale / to.scale) : std::nullopt;
}

Run read_action_custom(std::string_view text) {
  MeasurementBuilder builder;
  for_each_entry(json::parse(text), [&](const json& entry) {
    const Unit unit = normalise_unit(text_at(entry, {"unit"}));
    builder.add(entry.at("name"), metric_named_after(unit), unit, action_result(entry));
  });
  return std::move(builder).finish_run();
}

}  // namespace

Summary action_result(const json& entry) {
  Summary result{.mean = finite_number(entry.at("value"))};
  const json& range = value_at(entry, {"range"});
  if (range.is_number()) result.stddev = range.get<double>();
  if (range.is_string() && result.mean) {
    result.stddev = spread_in(range.get<std::string>(), *result.mean, text_at(entry, {"unit"}));
  }
  if (result.stddev) result.stddev = std::abs(*result.stddev);
  return result;
}

const JsonFormat kActionCustom{
    .title = "github-action-benchmark JSON",
    .matches =
        [](const JsonText& text) {
          return text.text.starts_with('[') && text.has_key("name") && text.has_key("value") &&
                 text.has_key("unit");
        },
    .read = read_action_custom,
};

}  // namespace benchline
