// Reads the files of pytest's --benchmark-json and --benchmark-save.
#include <nlohmann/json.hpp>

#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

std::string text_at(const json& document, const char* pointer) {
  const json::json_pointer path(pointer);
  return document.contains(path) && document[path].is_string() ? document[path].get<std::string>() : "";
}

void add_pytest_entry(MeasurementBuilder& builder, const json& entry) {
  const json& stats = entry.at("stats");
  const auto number = [&](const char* key, double scale) -> std::optional<double> {
    const auto found = stats.find(key);
    if (found == stats.end() || found->is_null()) return std::nullopt;
    return found->get<double>() * scale;
  };
  const double second = nanoseconds_in("s");
  const std::string name = entry.at(entry.contains("fullname") ? "fullname" : "name");
  Metric& time = builder.metric(name, kWallTime, kNanoseconds, Better::lower);
  time.summary = {.mean = number("mean", second),
                  .median = number("median", second),
                  .min = number("min", second),
                  .max = number("max", second),
                  .stddev = number("stddev", second),
                  .count = number("rounds", 1)};
  if (const auto rounds = stats.find("data"); rounds != stats.end()) {
    for (const json& round : *rounds) {
      if (!round.is_null()) time.samples.push_back(round.get<double>() * second);
    }
  }
}

Run read_pytest_benchmark(std::string_view text) {
  const json document = json::parse(text);
  MeasurementBuilder builder;
  for (const json& entry : document.at("benchmarks")) add_pytest_entry(builder, entry);

  Context context{.cpu = text_at(document, "/machine_info/cpu/brand_raw"),
                  .date = text_at(document, "/datetime")};
  if (context.cpu.empty()) context.cpu = text_at(document, "/machine_info/cpu/brand");
  Run run;
  run.push_back(std::move(builder).finish(std::move(context)));
  return run;
}

}  // namespace

const JsonFormat kPytestBenchmark{
    .title = "pytest-benchmark JSON",
    .matches = [](const JsonText& text) { return text.has_key("machine_info") || text.has_key("fullname"); },
    .read = read_pytest_benchmark,
};

}  // namespace benchline
