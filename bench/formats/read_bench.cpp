// Times each reader on 10,000 and 100,000 benchmarks; equal rates show that it is linear.
#include <benchmark/benchmark.h>

#include "analysis/formats/formats.hpp"
#include "dialects.hpp"

namespace {

void read_file_of(benchmark::State& state, const benchline::Dialect& dialect) {
  std::vector<benchline::WrittenResult> results(state.range(0));
  for (size_t i = 0; i < results.size(); ++i) results[i] = {fmt::format("sort/size:{}", i), 100.5 + i % 997};
  const std::string text = dialect.write(results);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(benchline::read_results(text));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const benchline::Dialect& dialect : benchline::dialects()) {
    benchmark::RegisterBenchmark(dialect.format.c_str(), read_file_of, dialect)
        ->Arg(10'000)
        ->Arg(100'000)
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
}
