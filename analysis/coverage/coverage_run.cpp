#include "analysis/coverage/coverage_run.hpp"

#include <algorithm>

namespace benchline {

Measurement coverage_measurement(Coverage coverage) {
  coverage = merge_files(std::move(coverage));
  if (coverage.files.empty()) throw InputError("it lists no lines; check the filters of the coverage tool");
  const LineCounts total = coverage.total();
  const auto count = [](const char* name, int64_t value) {
    return Metric{.name = name, .samples = {static_cast<double>(value)}};
  };
  const Benchmark totals{.name = "coverage",
                         .metrics = {{"coverage", "%", Better::higher, {total.percent()}},
                                     count("files", std::ssize(coverage.files)),
                                     count("lines", total.lines),
                                     count("hits", total.hits),
                                     count("misses", total.misses())}};
  return {.benchmarks = {totals}, .coverage = std::move(coverage)};
}

std::optional<Coverage> coverage_of(const Run& run) {
  Coverage all;
  for (const Measurement& measurement : run) {
    if (!measurement.coverage) continue;
    all.files.insert(all.files.end(), measurement.coverage->files.begin(), measurement.coverage->files.end());
    all.knows_changes |= measurement.coverage->knows_changes;
  }
  return all.files.empty() ? std::nullopt : std::optional(merge_files(std::move(all)));
}

bool is_coverage(const Run& run) {
  return !run.empty() &&
         std::ranges::all_of(run, [](const Measurement& part) { return part.coverage.has_value(); });
}

}  // namespace benchline
