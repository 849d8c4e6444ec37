#include "analysis/import/action_benches.hpp"

#include <set>

#include "analysis/formats/action_custom.hpp"
#include "analysis/formats/go.hpp"
#include "analysis/formats/google_benchmark_row.hpp"
#include "analysis/formats/jmh.hpp"
#include "analysis/formats/json_values.hpp"
#include "analysis/formats/text.hpp"

namespace benchline {
namespace {

using nlohmann::json;

// The action's `extra` has lines like "cpu: 12.5 ns" and "8 procs". Gives the number beside a label.
std::optional<double> extra_number(const json& bench, std::string_view label) {
  const std::string extra = text_at(bench, {"extra"});
  const auto words = words_of(extra);
  const auto found = std::ranges::find(words, label);
  const ptrdiff_t at = found - words.begin() + (label.ends_with(':') ? 1 : -1);
  return found != words.end() && at >= 0 && at < std::ssize(words) ? to_number(words[at]) : std::nullopt;
}

void add_plain_bench(MeasurementBuilder& builder, const std::string& name, const json& bench,
                     Summary result) {
  const Unit unit = normalise_unit(text_at(bench, {"unit"}));
  builder.add(name, metric_named_after(unit), unit, result);
}

void add_google_benches(MeasurementBuilder& builder, const json& benches) {
  std::vector<GoogleBenchmarkRow> rows;
  for_each_entry(benches, [&](const json& bench) {
    GoogleBenchmarkRow row{
        .name = bench.at("name"),
        .time_unit = bench.at("unit"),
        .iterations = extra_number(bench, "iterations:"),
        .values = {{"real_time", number_at(bench, "value")}, {"cpu_time", extra_number(bench, "cpu:")}}};
    if (row.name.ends_with("_mean")) row.repetitions = row.iterations;
    // The action drops the error and keeps its zeroes.
    if (row.iterations == 0 && row.values.front().number == 0 && !row.name.ends_with("_stddev")) {
      row.status = Status::failed;
    }
    rows.push_back(std::move(row));
  });
  add_untyped_rows(builder, std::move(rows));
}

// The action keeps the rate, which pytest-benchmark takes from the mean, but the deviation in seconds.
void add_pytest_bench(MeasurementBuilder& builder, const json& bench) {
  const Summary given = action_result(bench);
  if (normalise_unit(text_at(bench, {"unit"})).name != "ops/s")
    return add_plain_bench(builder, bench.at("name"), bench, given);
  builder.add(bench.at("name"), kWallTime, normalise_unit("s"),
              {.mean = given.mean > 0 ? std::optional(1 / *given.mean) : std::nullopt,
               .stddev = given.stddev,
               .count = extra_number(bench, "rounds:")});
}

// A line with several metrics is one entry whose unit is the rest of the line, "ns/op\t 16 B/op", and in
// later versions also one entry for each, named "BenchmarkA - B/op". With several packages: "BenchmarkA (pkg)
// - B/op".
void add_go_benches(MeasurementBuilder& builder, const json& benches) {
  std::set<std::string, std::less<>> whole_lines;
  for_each_entry(benches, [&](const json& bench) {
    const std::string units = bench.at("unit");
    const auto words = words_of(units);
    if (words.size() % 2 == 0) throw InputError("its unit \"{:.60}\" is not as Go writes it", units);
    std::string name = bench.at("name");
    const std::string metric_suffix = " - " + units;
    const bool is_one_of_several = name.ends_with(metric_suffix);
    if (is_one_of_several) name.resize(name.size() - metric_suffix.size());

    std::string package;
    if (const size_t open = name.find(" ("); open != std::string::npos && name.ends_with(')')) {
      package = name.substr(open + 2, name.size() - open - 3);
      name.resize(open);
    }
    if (const auto processors = extra_number(bench, "procs")) name += fmt::format("-{}", *processors);
    name = qualified_name(package, name);
    if (words.size() > 1) whole_lines.insert(name);
    if (is_one_of_several && whole_lines.contains(name)) return;

    for (size_t at = 0; at < words.size(); at += 2) {
      const GoMetric metric = go_metric(words[at], at == 0 && !is_one_of_several);
      builder.add(name, metric.name, metric.unit,
                  {.mean = at == 0 ? finite_number(bench.at("value")) : number_in(words[at - 1])});
    }
  });
}

// The name is `method ( {"size":"8"} )`. The mode is lost, except that a rate must be `thrpt`.
void add_jmh_bench(MeasurementBuilder& builder, const json& bench) {
  const std::string given = bench.at("name");
  const size_t open = given.ends_with("} )") ? given.find(" ( {") : std::string::npos;
  const json parameters =
      open == std::string::npos ? json() : json::parse(given.substr(open + 3, given.size() - open - 5));
  const double threads = extra_number(bench, "threads:").value_or(1);
  const bool is_time = normalise_unit(text_at(bench, {"unit"})).name == kNanoseconds;
  // Left without its brackets, a name is completed by the first upload, whichever mode that has.
  const std::string name =
      jmh_name(given.substr(0, open), parameters, is_time && threads != 1 ? "avgt" : "thrpt", threads);
  add_plain_bench(builder, name, bench, action_result(bench));
}

}  // namespace

Measurement read_action_benches(std::string_view tool, const json& benches) {
  MeasurementBuilder builder;
  if (tool == "googlecpp") {
    add_google_benches(builder, benches);
  } else if (tool == "go") {
    add_go_benches(builder, benches);
  } else {
    for_each_entry(benches, [&](const json& bench) {
      if (tool == "pytest") return add_pytest_bench(builder, bench);
      if (tool == "jmh") return add_jmh_bench(builder, bench);
      Summary result = action_result(bench);
      if (tool == "cargo") std::swap(result.mean, result.median);
      add_plain_bench(builder, bench.at("name"), bench, result);
    });
  }
  return std::move(builder).finish({});
}

}  // namespace benchline
