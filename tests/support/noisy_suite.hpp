// Seeded results of a made-up suite, b0 to b7, on machines that differ a little from run to run.
#pragma once

#include <map>
#include <random>
#include <string>

#include "bot/store/store.hpp"
#include "support/samples.hpp"

namespace benchline::test {

class NoisySuite {
 public:
  /// What the code makes of each benchmark's time, if not 1.
  std::map<std::string, double> factors;
  std::string cpu;
  /// Of b0, if it reports any.
  std::optional<double> allocations;

  Measurement measure() {
    std::normal_distribution<double> normal;
    const double machine = 1 + 0.02 * normal(random_);
    Measurement measurement{.context = {.cpu = cpu}};
    for (int b = 0; b < 8; ++b) {
      const std::string name = "b" + std::to_string(b);
      const double code = factors.try_emplace(name, 1).first->second;
      measurement.benchmarks.push_back(timed(name, {1000 * code * machine * (1 + 0.01 * normal(random_))}));
    }
    if (allocations)
      measurement.benchmarks[0].metrics.push_back({"allocations", "", Better::lower, {*allocations}});
    return measurement;
  }

  /// Stores runs of the next commits of main, which are named m1, m2 and so on.
  void push(Store& store, int commits = 1) {
    for (; commits > 0; --commits) {
      Line line{"m" + std::to_string(pushed_ + 1)};
      if (pushed_ > 0) line.push_back(tip());
      store.submit({.project = "demo", .revision = {.line = line}, .run = {measure()}});
      ++pushed_;
    }
  }

  [[nodiscard]] std::string tip() const { return "m" + std::to_string(pushed_); }

 private:
  std::mt19937 random_{7};
  int pushed_ = 0;
};

}  // namespace benchline::test
