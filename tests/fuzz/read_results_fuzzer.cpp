// Any bytes give results that keep the model's promises, or an InputError. `./dev fuzz` runs this.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <unordered_set>

#include "analysis/formats/decoding.hpp"
#include "analysis/formats/formats.hpp"

namespace {

void require(bool promise_holds) {
  if (!promise_holds) std::abort();
}

void require_text(const std::string& text) { require(benchline::valid_utf8(text) == text); }

void check_measurement(const benchline::Measurement& measurement) {
  require(!measurement.benchmarks.empty() || measurement.pairing);
  require_text(measurement.context.cpu + measurement.context.program + measurement.context.date);
  std::unordered_set<std::string_view> names;
  for (const benchline::Benchmark& benchmark : measurement.benchmarks) {
    require(!benchmark.name.empty() && names.insert(benchmark.name).second);
    require_text(benchmark.name);
    require_text(benchmark.message);
    require(benchmark.metrics.empty() == (benchmark.status != benchline::Status::measured));
    for (const benchline::Metric& metric : benchmark.metrics) {
      require_text(metric.name);
      require_text(metric.unit);
      require(metric.has_value() && !std::isnan(metric.estimate()));
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    for (const auto& measurement : benchline::read_results({reinterpret_cast<const char*>(data), size})) {
      check_measurement(measurement);
    }
  } catch (const benchline::InputError&) {  // A refusal is a good answer.
  }
  return 0;
}
