#include "analysis/json_fields.hpp"
#include "analysis/render/escape.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/paired_options.hpp"
#include "bot/context/git.hpp"
#include "bot/paired/bisect.hpp"
#include "bot/system/interrupt.hpp"

namespace benchline {
namespace {

struct BisectOptions {
  std::string good;
  std::string bad;
  std::string benchmark;
  std::string format = "terminal";
  PairedOptions paired;
};

std::string bisect_text(const BisectResult& result) {
  std::string text = plain_line(result.conclusion) + '\n';
  for (const std::string& commit : result.candidates) {
    text += plain_line(git::require({"log", "-1", "--format=%H %s", commit})) + '\n';
  }
  return text;
}

std::string bisect_json(const BisectResult& result) {
  return json_text({{"commit", result.clear ? nlohmann::json(result.candidates.front()) : nullptr},
                    {"candidates", result.candidates},
                    {"metric", result.metric},
                    {"change", or_null(result.change)},
                    {"total_change", or_null(result.total_change)},
                    {"skipped", result.skipped},
                    {"conclusion", plain_line(result.conclusion)}}) +
         '\n';
}

int run_bisect(const BisectOptions& options) {
  BisectPlan plan{.good = commit_given_as("--good", options.good),
                  .bad = commit_given_as("--bad", options.bad),
                  .build = options.paired.build,
                  .command = options.paired.worktree_command(),
                  .pairs = options.paired.plan()};
  plan.pairs.only = {options.benchmark};
  plan.pairs.turn.plain_name = options.benchmark;
  const InterruptGuard guard;
  const BisectResult result = bisect(plan);
  print_out(options.format == "json" ? bisect_json(result) : bisect_text(result));
  return kExitDone;
}

}  // namespace

void declare_bisect(CommandSpec program) {
  CommandSpec command = program.command("bisect", "Find the commit that made a benchmark worse", R"(
  benchline bisect --good v2.0 --bad main --build make --benchmark sort/1024 -- ./bench

--budget is for each step.)");
  auto& options = command.action(run_bisect);
  command.option("--good", options.good, "A commit from before it got worse").value_name("REF").required();
  command.option("--bad", options.bad, "A later one").value_name("REF").required();
  command
      .option("--benchmark", options.benchmark,
              "Its full name; any name for a command that is timed as a whole")
      .value_name("NAME")
      .required();
  options.paired.declare(command);
  command.option("-o,--output", options.format, "How to print the result")
      .one_of(std::array{"terminal", "json"});
}

}  // namespace benchline
