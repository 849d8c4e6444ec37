// Short ways for tests to read a file and look at the result.
#pragma once

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>

#include <gmock/gmock.h>

#include "analysis/formats/formats.hpp"

namespace benchline {

inline std::vector<Benchmark> benchmarks_in(std::string_view text) {
  return read_results(text).at(0).benchmarks;
}

/// A file that the real harness wrote; fixtures/README.md says how.
inline std::string fixture(const std::string& name) {
  std::ifstream file(FORMAT_FIXTURES "/" + name, std::ios::binary);
  EXPECT_TRUE(file) << name;
  return (std::ostringstream() << file.rdbuf()).str();
}

inline std::vector<std::string> names_in(std::string_view text) {
  std::vector<std::string> names;
  for (const Measurement& measurement : read_results(text)) {
    for (const Benchmark& benchmark : measurement.benchmarks) names.push_back(benchmark.name);
  }
  return names;
}

inline Benchmark benchmark_in(std::string_view text, std::string_view name) {
  for (const Measurement& measurement : read_results(text)) {
    const auto found = std::ranges::find(measurement.benchmarks, name, &Benchmark::name);
    if (found != measurement.benchmarks.end()) return *found;
  }
  throw std::out_of_range(fmt::format("no benchmark is named {}", name));
}

inline Metric metric_in(std::string_view text, std::string_view benchmark,
                        std::string_view metric = kWallTime) {
  const Benchmark found = benchmark_in(text, benchmark);
  if (!found.find(metric)) throw std::out_of_range(fmt::format("{} has no {}", benchmark, metric));
  return *found.find(metric);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string refusal_of(std::string_view text) {
  try {
    (void)read_results(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace benchline
