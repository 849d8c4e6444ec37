// Reads the files of pytest's --benchmark-json and --benchmark-save.
#include <algorithm>

#include "analysis/formats/json_values.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

void add_pytest_entry(MeasurementBuilder& builder, const json& entry) {
  const json& stats = entry.at("stats");
  const std::string name = entry.at(entry.contains("fullname") ? "fullname" : "name");
  const Unit seconds = normalise_unit("s");
  // People cut the long list of rounds short by hand, and leave a note in its place.
  const json& rounds = value_at(stats, {"data"});
  if (!rounds.empty() && std::ranges::none_of(rounds, &json::is_string)) {
    append_numbers(builder.metric(name, kWallTime, kNanoseconds, Better::lower).samples, rounds,
                   seconds.scale);
    return;
  }
  builder.add(name, kWallTime, seconds,
              {.mean = number_at(stats, "mean"),
               .median = number_at(stats, "median"),
               .min = number_at(stats, "min"),
               .max = number_at(stats, "max"),
               .stddev = number_at(stats, "stddev"),
               .count = number_at(stats, "rounds")});
}

Run read_pytest_benchmark(std::string_view text) {
  const json document = json::parse(text);
  MeasurementBuilder builder;
  for_each_entry(document.at("benchmarks"), [&](const json& entry) { add_pytest_entry(builder, entry); });

  Context context{.cpu = text_at(document, {"machine_info", "cpu", "brand_raw"}),
                  .date = text_at(document, {"datetime"})};
  if (context.cpu.empty()) context.cpu = text_at(document, {"machine_info", "cpu", "brand"});
  return std::move(builder).finish_run(std::move(context));
}

}  // namespace

const JsonFormat kPytestBenchmark{
    .title = "pytest-benchmark JSON",
    .matches =
        [](const JsonText& text) {
          return text.has_key("machine_info") || (text.has_key("fullname") && text.has_key("stats"));
        },
    .read = read_pytest_benchmark,
};

}  // namespace benchline
