// How long a report by history takes, database included, as the stored history grows.
#include <random>

#include <benchmark/benchmark.h>

#include "analysis/history/backtest.hpp"
#include "analysis/history/change_log.hpp"
#include "analysis/render/render.hpp"
#include "bot/store/local_store.hpp"
#include "bot/system/files.hpp"

namespace benchline {
namespace {

/// 150 benchmarks of 10 repetitions, in wall time and CPU time.
Measurement made_up_run(std::mt19937& random) {
  std::lognormal_distribution<double> noise(0, 0.03);
  const double machine = noise(random);
  Measurement measurement;
  for (int b = 0; b < 150; ++b) {
    const double time = (100 + b) * machine * noise(random);
    std::vector<double> samples(10);
    for (double& sample : samples) sample = time * noise(random);
    measurement.benchmarks.push_back(
        {.name = fmt::format("group{}/benchmark/{}", b % 10, b),
         .metrics = {{"time", "ns", Better::lower, samples}, {"cpu_time", "ns", Better::lower, samples}}});
  }
  return measurement;
}

/// One store for all cases, which are registered from the shortest history to the longest.
LocalStore& store_with(int64_t runs) {
  static const TemporaryFolder folder;
  static LocalStore store(folder.path() / "runs.db");
  static std::mt19937 random;
  static int64_t stored = 0;
  store.database().run_script("PRAGMA synchronous = OFF");
  for (; stored < runs; ++stored) {
    store.submit({.project = "demo",
                  .revision = {.line = {fmt::format("c{}", stored + 1), fmt::format("c{}", stored)}},
                  .run = {made_up_run(random)}});
  }
  return store;
}

void report(benchmark::State& state, const char* policy) {
  LocalStore& store = store_with(state.range(0));
  const ReportRequest request{
      .project = "demo", .revision = {.line = {fmt::format("c{}", state.range(0))}}, .policy = policy};
  if (store.report(request).suites.at(0).method != Method::history)
    state.SkipWithError("not judged by history");
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(render_json(store.report(request)));
}
BENCHMARK_CAPTURE(report, plain, "")->Arg(100)->Arg(1000)->Arg(5000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(report, drift, "[[drift]]\nsince = 'c50'")->Arg(5000)->Unit(benchmark::kMillisecond);

void changes(benchmark::State& state) {
  LocalStore& store = store_with(5000);
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(history::find_changes(store.records({.project = "demo"}).at(0), {}));
  }
}
BENCHMARK(changes)->Unit(benchmark::kMillisecond);

void backtest(benchmark::State& state) {
  LocalStore& store = store_with(5000);
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(history::backtest(store.records({.project = "demo"}).at(0), {}));
  }
}
BENCHMARK(backtest)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace benchline
