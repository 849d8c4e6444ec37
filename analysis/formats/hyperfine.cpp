// Reads the file of hyperfine's --export-json.
#include <array>

#include "analysis/formats/json_values.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

struct HyperfineQuantity {
  const char* key;
  std::string_view metric;
  std::string_view unit;  // Unless the file gives one.
};

constexpr std::array<HyperfineQuantity, 5> kHyperfineQuantities{{
    {"time_wall_clock", kWallTime, "s"},
    {"time_cpu", kCpuTime, "s"},
    {"memory_peak_resident", "memory", "B"},
    {"instructions", "instructions", "instructions"},
    {"cpu_cycles", "cpu_cycles", "cycles"},
}};

// With --ignore-failure, a command that now fails at once would pass for a great improvement.
void check_exit_status(MeasurementBuilder& builder, const std::string& name, const json& status) {
  if (status == 0) return;
  builder.mark(name, Status::failed,
               status.is_null() ? "killed by a signal" : fmt::format("exit status {}", status.get<double>()));
}

// Version 2 lists each run with all that was measured of it.
void add_hyperfine_run(MeasurementBuilder& builder, const std::string& name, const json& run) {
  if (run.contains("exit_code")) check_exit_status(builder, name, run["exit_code"]);
  for (const auto& [key, metric, usual_unit] : kHyperfineQuantities) {
    const json& quantity = value_at(run, {key});
    Unit unit = normalise_unit(usual_unit);
    if (Unit given = normalise_unit(text_at(quantity, {"unit"})); given.name == unit.name)
      unit = std::move(given);
    builder.add(name, metric, unit, {.mean = number_at(quantity, "value")});
  }
}

void add_hyperfine_result(MeasurementBuilder& builder, const json& result) {
  const json& label = value_at(result, {"name"});
  const std::string name =
      qualified_name("", (label.is_null() ? result.at("command") : label).get<std::string>(),
                     parameter_list(value_at(result, {"parameters"})));
  if (const json& runs = value_at(result, {"measurements"}); !runs.empty()) {
    for (const json& run : runs) add_hyperfine_run(builder, name, run);
    return;
  }

  for (const json& status : value_at(result, {"exit_codes"})) check_exit_status(builder, name, status);
  const Unit seconds = normalise_unit("s");
  if (const json& times = value_at(result, {"times"}); !times.empty()) {
    append_numbers(builder.metric(name, kWallTime, kNanoseconds, Better::lower).samples, times,
                   seconds.scale);
  } else {
    builder.add(name, kWallTime, seconds,
                {.mean = finite_number(result.at("mean")),
                 .median = number_at(result, "median"),
                 .min = number_at(result, "min"),
                 .max = number_at(result, "max"),
                 .stddev = number_at(result, "stddev")});
  }
  const auto user = number_at(result, "user");
  const auto system = number_at(result, "system");
  if (user && system) builder.add(name, kCpuTime, seconds, {.mean = *user + *system});
  append_numbers(builder.metric(name, "memory", "B", Better::lower).samples,
                 value_at(result, {"memory_usage_byte"}));
}

Run read_hyperfine(std::string_view text) {
  MeasurementBuilder builder;
  for_each_entry(json::parse(text).at("results"),
                 [&](const json& result) { add_hyperfine_result(builder, result); });
  return std::move(builder).finish_run();
}

}  // namespace

const JsonFormat kHyperfine{
    .title = "hyperfine JSON",
    .matches = [](const JsonText& text) { return text.has_key("results") && text.has_key("command"); },
    .read = read_hyperfine,
};

}  // namespace benchline
