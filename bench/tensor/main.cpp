// tensor-bench: tdict's benchmark suite. It takes Google Benchmark's options, and --second_thread.
#include <thread>

#include "harness.hpp"

void bench::add(const std::string& name, std::function<void(State&)> run) {
  benchmark::RegisterBenchmark(name.c_str(), std::move(run));
}

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc == 2 && argv[1] == std::string_view("--second_thread")) {
    // From here on handles count their references with locked instructions, as in any threaded program.
    std::thread([] {}).join();
  } else if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  bench::add_keys();
  bench::add_small_dicts();
  bench::add_trees();
  bench::add_mapped_tensors();
  bench::add_saving();
  bench::add_plain_trees();
  bench::add_two_processes();
  bench::add_modules();
  bench::add_vmap();
  bench::add_records();
  bench::add_lazy_stacks();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
