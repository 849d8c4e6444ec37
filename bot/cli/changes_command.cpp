#include "analysis/render/change_log.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/record_options.hpp"

namespace benchline {
namespace {

int run_changes(const RecordOptions& options) {
  const Policy policy = options.rules.rules().policy;
  std::vector<history::ChangeLog> logs;
  for (const history::Record& record : options.load()) logs.push_back(history::find_changes(record, policy));
  print_out(render_changes(logs, from_name<Output>(options.output.format)));
  return kExitDone;
}

}  // namespace

void declare_changes(CommandSpec program) {
  CommandSpec command =
      program.command("changes", "List where benchmarks changed for good on the default branch", R"(
  benchline changes
  benchline changes --suite gpu --last 2000 --output json)");
  command.action(run_changes).declare(command);
}

}  // namespace benchline
