// Reads what nanobench renders with its JSON template.
#include <array>

#include "analysis/formats/json_values.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

struct NanobenchMeasure {
  const char* key;
  std::string_view unit;
};

constexpr std::array<NanobenchMeasure, 6> kProcessorCounters{{
    {"instructions", "instructions"},
    {"cpucycles", "cycles"},
    {"branchinstructions", ""},
    {"branchmisses", ""},
    {"pagefaults", ""},
    {"contextswitches", ""},
}};

std::string nanobench_name(const json& result, double batch) {
  std::vector<std::string> settings;
  if (const double n = number_at(result, "complexityN").value_or(-1); n >= 0) {
    settings.push_back(fmt::format("n={}", n));
  }
  if (batch != 1) settings.push_back(fmt::format("batch={}", batch));
  const std::string title = text_at(result, {"title"});
  return qualified_name(title == "benchmark" ? "" : title, result.at("name").get<std::string>(),
                        fmt::format("{}", fmt::join(settings, ", ")));
}

void add_nanobench_result(MeasurementBuilder& builder, const json& result) {
  const double batch = number_at(result, "batch").value_or(1);
  if (batch <= 0) throw InputError("its batch size is {}", batch);
  const std::string name = nanobench_name(result, batch);
  const auto median_of = [&](const char* key) {
    return number_at(result, fmt::format("median({})", key).c_str());
  };
  const auto add = [&](std::string_view metric, const NanobenchMeasure& measure) {
    Unit unit = normalise_unit(measure.unit);
    unit.scale /= batch;  // As in nanobench's own table.
    const json& epochs = value_at(result, {"measurements"});
    if (epochs.empty()) builder.add(name, metric, unit, {.median = median_of(measure.key)});
    for (const json& epoch : epochs) builder.add(name, metric, unit, {.mean = number_at(epoch, measure.key)});
  };

  add(kWallTime, {"elapsed", "s"});
  // Where the counters can't be read, the template writes zeroes for them.
  if (median_of("instructions").value_or(0) > 0) {
    for (const NanobenchMeasure& counter : kProcessorCounters) add(counter.key, counter);
  }
}

Run read_nanobench(std::string_view text) {
  MeasurementBuilder builder;
  for_each_entry(json::parse(text).at("results"),
                 [&](const json& result) { add_nanobench_result(builder, result); });
  return std::move(builder).finish_run();
}

}  // namespace

const JsonFormat kNanobench{
    .title = "nanobench JSON",
    .matches = [](const JsonText& text) { return text.has_key("median(elapsed)"); },
    .read = read_nanobench,
};

}  // namespace benchline
