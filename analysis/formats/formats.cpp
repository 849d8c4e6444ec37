#include "analysis/formats/formats.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "analysis/formats/benchline_json.hpp"
#include "analysis/formats/json_text.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

constexpr std::array kJsonFormats{&kBenchlineJson, &kPytestBenchmark, &kGoogleBenchmarkJson};

[[noreturn]] void refuse_unrecognised(std::string_view bytes) {
  if (bytes.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw InputError("it is empty; check that the benchmark ran to its end and wrote here");
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError("it is UTF-16, as PowerShell's `>` writes; save it as UTF-8");
  }
  throw InputError(
      "it holds no benchmark results in a known format; write them with Google Benchmark's "
      "--benchmark_out=FILE or pytest's --benchmark-json=FILE");
}

}  // namespace

Run read_results(std::string_view bytes) {
  Run run;
  bool recognised = false;
  for (const JsonText& document : find_json_documents(bytes)) {
    const auto format =
        std::ranges::find_if(kJsonFormats, [&](const JsonFormat* known) { return known->matches(document); });
    if (format == kJsonFormats.end()) continue;
    recognised = true;
    for (Measurement& measurement : read_json_document(**format, document)) {
      const bool has_base = measurement.pairing && !measurement.pairing->base.empty();
      if (has_base || !measurement.benchmarks.empty()) run.push_back(std::move(measurement));
    }
  }
  if (!recognised) refuse_unrecognised(bytes);
  if (run.empty())
    throw InputError("its list of benchmarks is empty; check the filter that the harness ran with");
  separate_programs(run);
  return run;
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
