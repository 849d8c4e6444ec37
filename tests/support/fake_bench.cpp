// A Google Benchmark program whose behaviour is set by its arguments, each NAME=WHAT.
//
// WHAT is `crash`, `hang`, `error`, `skip`, or a number: the time to report, in nanoseconds. Reported times
// keep the tests free of the machine's noise.
#include <cstdlib>
#include <string>

#include <benchmark/benchmark.h>

namespace {

void act(benchmark::State& state, const std::string& what) {
  if (what == "crash") std::abort();
  if (what == "hang") std::exit(std::system("sleep 100 & echo $! > sleeper.pid; wait"));
  if (what == "error") state.SkipWithError("no disk");
  if (what == "skip") state.SkipWithError("skipped: no GPU");
  for (auto _ : state) {
    state.SetIterationTime(std::atof(what.c_str()) * 1e-9);
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    const size_t equals = argument.rfind('=');
    benchmark::RegisterBenchmark(argument.substr(0, equals).c_str(), act, argument.substr(equals + 1))
        ->Iterations(1)
        ->UseManualTime();
  }
  benchmark::RunSpecifiedBenchmarks();
}
