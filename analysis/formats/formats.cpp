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

struct JsonResults {
  const JsonFormat* format;
  const JsonText* document;
};

// Line numbers stay as they were.
std::string text_around(std::string_view text, const std::vector<JsonResults>& found) {
  std::string around;
  for (const JsonResults& results : found) {
    const std::string_view written = results.document->written;
    around.append(text.data(), written.data()).append(count_line_feeds(written), '\n');
    text = {written.data() + written.size(), text.data() + text.size()};
  }
  return around.append(text);
}

// Several formats can share a log, as under cargo.
Reading read_console_text(std::string_view text, const std::vector<JsonResults>& found) {
  const std::string around = found.empty() ? "" : text_around(text, found);
  std::string storage;
  const std::string_view spaced = with_plain_spaces(found.empty() ? text : around, storage);
  const bool has_google_json = std::ranges::any_of(found, [](const JsonResults& results) {
    return results.format == &kGoogleBenchmarkJson && results.document->has_key("benchmarks");
  });
  Reading reading;
  for (const Format& format : kFormats) {
    // These repeat the JSON less exactly.
    if (has_google_json && (format.text == &kGoogleBenchmarkConsole || format.text == &kGoogleBenchmarkCsv))
      continue;
    if (format.text && format.text->matches(spaced)) reading.add(format.text->read(spaced));
  }
  return reading;
}

// JSON that a script made from the console text beside it is no second measurement.
void drop_repeated_benchmarks(Run& console, const Run& from_json) {
  if (console.empty()) return;
  std::unordered_set<std::string_view> names;
  for (const Measurement& measurement : from_json) {
    for (const Benchmark& benchmark : measurement.benchmarks) names.insert(benchmark.name);
  }
  for (Measurement& measurement : console) {
    std::erase_if(measurement.benchmarks, [&](const Benchmark& row) { return names.contains(row.name); });
  }
}

Reading read_recognised(std::string_view text) {
  const std::vector<JsonText> documents = find_json_documents(text);
  std::vector<JsonResults> found;
  for (const JsonText& document : documents) {
    const auto* format = std::ranges::find_if(
        kFormats, [&](const Format& known) { return known.json && known.json->matches(document); });
    if (format != std::end(kFormats)) found.push_back({format->json, &document});
  }
  Reading console = read_console_text(text, found);
  Reading reading;
  for (const auto& [format, document] : found) {
    // Only its shape marks Bencher's format, and a benchmark's own output can have that shape.
    if (format == &kBencherMetricFormat && document->complete && !console.run.empty()) continue;
    reading.add(read_json_document(*format, *document));
  }
  const bool ends_inside_json = !documents.empty() && !documents.back().complete;
  if (ends_inside_json && (reading.recognised || !console.recognised)) refuse_cut_off(text);
  drop_repeated_benchmarks(console.run, reading.run);
  if (console.recognised) reading.add(std::move(console.run));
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
