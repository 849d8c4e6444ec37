#include <algorithm>

#include "analysis/render/backtest.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/record_options.hpp"

namespace benchline {
namespace {

int run_backtest(const RecordOptions& options) {
  const Policy policy = options.rules.rules().policy;
  std::vector<history::Backtest> backtests;
  size_t most_runs = 0;
  for (const history::Record& record : options.load()) {
    most_runs = std::max(most_runs, record.commits.size());
    std::ranges::move(history::backtest(record, policy), std::back_inserter(backtests));
  }
  if (backtests.empty()) {
    throw InputError(
        "a backtest needs more than {} runs of benchmarks that are neither "
        "exact nor muted; the longest history has {} runs",
        history::kWarmUpRuns + history::kHindsightRuns, most_runs);
  }
  print_out(render_backtests(backtests, from_name<Output>(options.output.format)));
  return kExitDone;
}

}  // namespace

void declare_backtest(CommandSpec program) {
  CommandSpec command = program.command(
      "backtest", "Replay the stored history: how many false alarms, and what would be caught", R"(
  benchline backtest
  benchline backtest --suite cpu --policy stricter.toml)");
  command.action(run_backtest).declare(command);
}

}  // namespace benchline
