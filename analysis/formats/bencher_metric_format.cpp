// Reads the Bencher Metric Format: version 0, and version 1 with its lists of parameter sets.
#include <algorithm>
#include <array>

#include "analysis/formats/json_values.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

struct BuiltInMeasure {
  std::string_view slug;
  std::string_view metric;
  std::string_view unit;
};

// The file has no units; Bencher fixes them for its own measures.
constexpr std::array<BuiltInMeasure, 6> kBuiltInMeasures{{
    {"latency", kWallTime, "ns"},
    {"throughput", "throughput", "ops/s"},
    {"build-time", "build-time", "s"},
    {"file-size", "file-size", "B"},
    {"instructions", "instructions", "instructions"},
    {"estimated-cycles", "estimated-cycles", "cycles"},
}};

Summary bencher_result(const json& measure) {
  Summary result{.mean = number_at(measure, "value"),
                 .median = number_at(measure, "median"),
                 .min = number_at(measure, "min"),
                 .max = number_at(measure, "max")};
  // Version 1 lets each adapter name its figures.
  for (const char* key : {"mean", "typical"}) {
    if (!result.mean) result.mean = number_at(measure, key);
  }
  if (!result.mean && !result.median && !measure.contains("value")) throw InputError("it has no \"value\"");
  const auto lower = number_at(measure, "lower_value");
  const auto upper = number_at(measure, "upper_value");
  if (lower && upper && *lower < *upper) result.stddev = (*upper - *lower) / 2;
  return result;
}

void add_measure(MeasurementBuilder& builder, const std::string& benchmark, const std::string& key,
                 const json& measure) {
  std::string slug = ascii_lower(key);
  std::ranges::replace(slug, ' ', '-');
  const auto known = std::ranges::find(kBuiltInMeasures, slug, &BuiltInMeasure::slug);
  if (known != kBuiltInMeasures.end()) {
    builder.add(benchmark, known->metric, normalise_unit(known->unit), bencher_result(measure));
  } else {
    builder.add(benchmark, counter_name(key), {}, bencher_result(measure));
  }
}

void add_measures(MeasurementBuilder& builder, const std::string& benchmark, const json& measures) {
  if (!measures.is_object() || measures.empty()) throw InputError("{} has no measures", benchmark);
  if (measures.contains("latency")) builder.metric(benchmark, kWallTime, kNanoseconds, Better::lower);
  for (const auto& [key, measure] : measures.items()) {
    try {
      add_measure(builder, benchmark, key, measure);
    } catch (const InputError& error) {
      throw InputError("the measure \"{}\" of {} can't be read: {}", key, benchmark, error.what());
    }
  }
}

void add_bencher_benchmark(MeasurementBuilder& builder, const std::string& name, const json& results) {
  if (!results.is_array()) return add_measures(builder, name, results);
  for_each_entry(results, [&](const json& set) {
    add_measures(builder, qualified_name("", name, parameter_list(value_at(set, {"parameters"}))),
                 set.at("measures"));
  });
}

// Parses member by member: a tree of the whole would sort the benchmarks and keep only the last of a name.
Run read_bencher_metric_format(std::string_view text) {
  check_json_syntax(text);
  MeasurementBuilder builder;
  for (const auto& [name, results] : json_members(text)) {
    add_bencher_benchmark(builder, json::parse(name), json::parse(results));
  }
  return std::move(builder).finish_run();
}

// No key is particular to the format, so its shape must tell it from a JSON log line.
bool looks_like_bencher_metric_format(const JsonText& document) {
  if (!document.text.starts_with('{')) return false;
  const auto members = json_members(document.text);
  if (members.empty() || !std::ranges::all_of(members, [](const JsonMember& member) {
        return member.value.starts_with('{') || member.value.starts_with('[');
      })) {
    return false;
  }
  const json first = json::parse(members.front().value, nullptr, false);
  if (first.is_discarded()) return document.has_key("value");
  if (first.is_array()) return !first.empty() && first.front().contains("measures");
  return std::ranges::any_of(first, [](const json& measure) { return measure.contains("value"); });
}

}  // namespace

const JsonFormat kBencherMetricFormat{
    .title = "Bencher Metric Format JSON",
    .matches = looks_like_bencher_metric_format,
    .read = read_bencher_metric_format,
};

}  // namespace benchline
