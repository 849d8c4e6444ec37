// tensor-bench: tdict's benchmark suite. It takes Google Benchmark's options.
#include "harness.hpp"

void bench::add(const std::string& name, std::function<void(State&)> run) {
  benchmark::RegisterBenchmark(name.c_str(), std::move(run));
}

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  bench::add_small_dicts();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
