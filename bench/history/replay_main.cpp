// Runs the statistics of history on a table from standard input, for the scripts beside this file.
//
// The table is its number of runs and of benchmarks, then the costs by run, with "nan" for gaps.
#include <iostream>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "analysis/history/change_points.hpp"
#include "analysis/history/replay.hpp"
#include "analysis/policy.hpp"

namespace {

using benchline::Injection;
using namespace benchline::history;

const float kBar = std::log1p(static_cast<float>(benchline::Policy().min_change));

std::vector<CostRow> read_table() {
  size_t runs = 0;
  size_t benchmarks = 0;
  std::cin >> runs >> benchmarks;
  std::vector<CostRow> table(runs, {.costs = Costs(benchmarks)});
  std::string word;
  for (CostRow& row : table) {
    for (float& cost : row.costs) {
      std::cin >> word;
      cost = std::stof(word);
    }
  }
  return table;
}

void print_rates(CostTable table, const ReplayOptions& options) {
  const Replay result = replay(table, Costs(table.front().costs.size(), kBar), options);
  fmt::print("alarmed {}\nat_once {}\nrerun {}\n", result.alarmed.rate(), result.alarmed_at_once.rate(),
             result.rerun.rate());
  for (const Injection injection : kInjections) {
    for (size_t size = 0; size < kInjectedSlowdowns.size(); ++size) {
      fmt::print("{}+{:.0f} {}\n", benchline::name_of(injection), kInjectedSlowdowns[size] * 100,
                 result.caught[static_cast<size_t>(injection)][size].rate());
    }
  }
}

void print_steps(CostTable table) {
  const std::vector<Trend> trends = find_trends(table);
  for (size_t b = 0; b < trends.size(); ++b) {
    for (const Step& step : trends[b].levels.steps) {
      if (std::abs(step.size) >= kBar) fmt::print("{} {} {} {}\n", b, step.at, step.last_old, step.first_new);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 1 && words[0] == "steps") {
    print_steps(read_table());
  } else if ((words.size() == 2 || words.size() == 4) && words[0] == "verdicts") {
    ReplayOptions options{.window = std::stoul(words[1])};
    if (words.size() == 4)
      options.thresholds = {.suspect = std::stof(words[2]), .confirm = std::stof(words[3])};
    print_rates(read_table(), options);
  } else {
    std::cerr << "usage: history-replay steps | verdicts WINDOW [SUSPECT CONFIRM] <TABLE\n";
    return 2;
  }
}
