#include "analysis/formats/formats.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "analysis/formats/benchline_json.hpp"
#include "analysis/formats/decoding.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

struct Format {
  const char* name;
  const JsonFormat* json = nullptr;
  const TextFormat* text = nullptr;
};

// A JSON document goes to the first format that matches it, so those with the least distinctive keys are
// last.
constexpr Format kFormats[] = {
    {.name = "benchline", .json = &kBenchlineJson},
    {.name = "pytest-benchmark", .json = &kPytestBenchmark},
    {.name = "gbench-json", .json = &kGoogleBenchmarkJson},
    {.name = "gbench-csv", .text = &kGoogleBenchmarkCsv},
    {.name = "gbench-console", .text = &kGoogleBenchmarkConsole},
    {.name = "go", .text = &kGo},
    {.name = "rust-libtest", .text = &kLibtest},
    {.name = "rust-criterion", .text = &kCriterion},
    {.name = "catch2-xml", .text = &kCatch2Xml},
    {.name = "catch2-console", .text = &kCatch2Console},
    {.name = "nanobench", .json = &kNanobench},
    {.name = "jmh", .json = &kJmh},
    {.name = "benchmarkdotnet", .json = &kBenchmarkDotNet},
    {.name = "hyperfine", .json = &kHyperfine},
    {.name = "gha-custom", .json = &kActionCustom},
    {.name = "bmf", .json = &kBencherMetricFormat},
    {.name = "lcov", .text = &kLcov},
};

// What was read so far. A format can be recognised and yet hold no benchmark.
struct Reading {
  Run run;
  bool recognised = false;

  void add(Run more) {
    recognised = true;
    for (Measurement& measurement : more) {
      const bool has_base = measurement.pairing && !measurement.pairing->base.empty();
      if (has_base || !measurement.benchmarks.empty()) run.push_back(std::move(measurement));
    }
  }
};

Reading read_recognised(std::string_view text) {
  Reading reading;
  const std::vector<JsonText> documents = find_json_documents(text);
  for (const JsonText& document : documents) {
    const auto* format = std::ranges::find_if(
        kFormats, [&](const Format& known) { return known.json && known.json->matches(document); });
    if (format != std::end(kFormats)) reading.add(read_json_document(*format->json, document));
  }
  // Console text beside JSON repeats it less exactly. Several text formats can share a log, as under cargo.
  const bool has_json_results = reading.recognised;
  if (!has_json_results) {
    std::string storage;
    const std::string_view spaced = with_plain_spaces(text, storage);
    for (const Format& format : kFormats) {
      if (format.text && format.text->matches(spaced)) reading.add(format.text->read(spaced));
    }
  }
  const bool ends_inside_json = !documents.empty() && !documents.back().complete;
  if (ends_inside_json && (has_json_results || !reading.recognised)) refuse_cut_off(text);
  return reading;
}

Reading read_as(const Format& format, std::string_view text) {
  Reading reading;
  if (format.text) {
    std::string storage;
    reading.add(format.text->read(with_plain_spaces(text, storage)));
    return reading;
  }
  const std::vector<JsonText> documents = find_json_documents(text);
  const bool some_match = std::ranges::any_of(documents, format.json->matches);
  for (const JsonText& document : documents) {
    if (!some_match || !document.complete || format.json->matches(document)) {
      reading.add(read_json_document(*format.json, document));
    }
  }
  return reading;
}

[[noreturn]] void refuse_unrecognised(std::string_view text) {
  if (contains(text, "window.BENCHMARK_DATA") || contains(text, "\"benchline_export\"")) {
    throw InputError("it is a whole history; load it with `benchline import`");
  }
  throw UnknownFormatError(
      "it holds no benchmark results in a known format ({}); check that the benchmark ran and wrote here",
      fmt::join(format_names(), ", "));
}

}  // namespace

std::vector<const char*> format_names() {
  std::vector<const char*> names;
  for (const Format& format : kFormats) names.emplace_back(format.name);
  return names;
}

Run read_results(std::string_view bytes, std::string_view format) {
  const auto* forced = std::ranges::find(kFormats, format, &Format::name);
  const bool is_forced = forced != std::end(kFormats);
  if (!is_forced && !format.empty()) {
    throw InputError("the format \"{:.40}\" is not one of: {}", format, fmt::join(format_names(), ", "));
  }
  std::string storage;
  const std::string_view text = plain_text(bytes, storage);
  if (trim(text).empty())
    throw UnknownFormatError("it is empty; check that the benchmark ran to its end and wrote here");

  Reading reading = is_forced ? read_as(*forced, text) : read_recognised(text);
  if (reading.run.empty()) {
    if (is_forced) throw UnknownFormatError("it holds no results in the format {}", format);
    if (!reading.recognised) refuse_unrecognised(text);
    throw InputError("its list of benchmarks is empty; check the filter that the harness ran with");
  }
  separate_programs(reading.run);
  return std::move(reading.run);
}

void separate_programs(Run& run) {
  if (run.size() < 2) return;
  std::unordered_map<std::string_view, std::string_view> program_of;
  std::unordered_set<std::string> shared_names;
  for (const Measurement& measurement : run) {
    if (measurement.context.program.empty()) continue;
    for (const Benchmark& benchmark : measurement.benchmarks) {
      const auto first = program_of.emplace(benchmark.name, measurement.context.program).first;
      if (first->second != measurement.context.program) shared_names.insert(benchmark.name);
    }
  }
  for (Measurement& measurement : run) {
    if (measurement.context.program.empty()) continue;
    for (Benchmark& benchmark : measurement.benchmarks) {
      if (shared_names.contains(benchmark.name)) benchmark.name.insert(0, measurement.context.program + "::");
    }
  }
}

}  // namespace benchline
