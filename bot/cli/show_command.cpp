#include "analysis/judge/judge.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/input.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/rule_options.hpp"
#include "bot/store/store.hpp"

namespace benchline {
namespace {

struct ShowOptions {
  InputOptions input;
  OutputOptions output;
  RuleOptions rules;
  std::string suite = kDefaultSuite;
};

int run_show(const ShowOptions& options) {
  const Rules rules = options.rules.rules();
  Run run = options.input.read();
  Run unpaired = take_unpaired(run);
  Report report;
  for (Run* part : {&run, &unpaired}) {
    if (!part->empty())
      report.suites.emplace_back(judge({.head = std::move(*part)}, rules)).name = options.suite;
  }
  return options.output.finish(report);
}

}  // namespace

void declare_show(CommandSpec program) {
  CommandSpec command = program.command("show", "Print what result files hold; saved pairs are judged", R"(
  benchline show results.json
  benchline show results.json --output csv > results.csv)");
  auto& options = command.action(run_show);
  options.input.declare(command).required();
  command.option("--suite", options.suite, "The name in the heading").value_name("NAME");
  options.rules.declare_policy(command);
  options.output.declare(command);
}

}  // namespace benchline
