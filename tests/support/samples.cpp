#include "support/samples.hpp"

#include <nlohmann/json.hpp>

namespace benchline::test {

Benchmark timed(std::string name, std::vector<double> samples) {
  return {.name = std::move(name), .metrics = {{"time", "ns", Better::lower, std::move(samples)}}};
}

Measurement measurement_of(const Times& times) {
  Measurement measurement;
  for (const auto& [name, time] : times) measurement.benchmarks.push_back(timed(name, {time}));
  return measurement;
}

std::string google_benchmark_file(const Times& times) {
  nlohmann::json file{{"context", {{"num_cpus", 2}}}};
  for (const auto& [name, time] : times) {
    file["benchmarks"].push_back(
        {{"name", name}, {"run_type", "iteration"}, {"real_time", time}, {"time_unit", "ns"}});
  }
  return file.dump(1);
}

const Row& row_named(const SuiteReport& suite, std::string_view name, std::string_view metric) {
  for (const Row& row : suite.rows) {
    if (row.name == name && row.metric == metric) return row;
  }
  throw Error("the report has no row for {} of {}", metric, name);
}

}  // namespace benchline::test
