// Seeded runs of an imaginary suite on imaginary machines.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "analysis/history/costs.hpp"

namespace benchline::history {

struct Simulation {
  size_t benchmarks = 24;
  float noise = 0.01F;
  float machine_noise = 0.05F;
  Costs code = Costs(benchmarks);  // What the code adds to each benchmark's cost.
  std::mt19937 random{1};

  // An "old" CPU is 30% slower, and as much again at every other benchmark.
  CostRow run(const std::string& cpu = "") {
    std::normal_distribution<float> normal;
    const float shift = machine_noise * normal(random);
    CostRow row{.cpu = cpu};
    for (size_t b = 0; b < benchmarks; ++b) {
      const float kind = cpu == "old" ? 0.3F + 0.3F * (b % 2) : 0;
      row.costs.push_back(5 + 0.1F * b + code[b] + shift + kind + noise * normal(random));
    }
    return row;
  }

  void extend(std::vector<CostRow>& table, size_t count) {
    while (count-- > 0) table.push_back(run());
  }

  std::vector<CostRow> runs(size_t count) {
    std::vector<CostRow> table;
    extend(table, count);
    return table;
  }

  void slow(size_t first, size_t count, float by) {
    for (size_t b = first; b < first + count; ++b) code[b] += by;
  }

  [[nodiscard]] Costs bars() const { return Costs(benchmarks, 0.03F); }
};

}  // namespace benchline::history
