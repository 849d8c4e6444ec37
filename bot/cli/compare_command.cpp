#include <future>

#include "analysis/judge/judge.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/input.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/rule_options.hpp"
#include "bot/store/store.hpp"

namespace benchline {
namespace {

struct CompareOptions {
  std::string base;
  std::string head;
  InputOptions input;
  OutputOptions output;
  RuleOptions rules;
  std::string suite = kDefaultSuite;
};

int run_compare(const CompareOptions& options) {
  if (options.base == "-" && options.head == "-") throw InputError("only one side can be standard input");
  const Rules rules = options.rules.rules();
  // Parsing is nearly all of the work.
  auto head =
      std::async(std::launch::async, &InputOptions::read, InputOptions{{options.head}, options.input.format});
  Run base = InputOptions{{options.base}, options.input.format}.read();
  Evidence evidence{.head = head.get(), .base = std::move(base)};
  // The user named the base, so one that the head brings along does not count.
  for (Measurement& measurement : evidence.head) measurement.pairing.reset();

  Report report;
  report.suites.push_back(judge(evidence, rules));
  report.suites.back().name = options.suite;
  return options.output.finish(report);
}

}  // namespace

void declare_compare(CommandSpec program) {
  CommandSpec command = program.command("compare", "Compare two result files", R"(
  benchline compare before.json after.json
  benchline compare before.json after.json --method threshold --threshold 10 --output markdown)");
  auto& options = command.action(run_compare);
  command.option("BASE", options.base, "The results before the change").value_name("").required();
  command.option("HEAD", options.head, "The results after it").value_name("").required();
  command.option("--suite", options.suite, "The name in the heading").value_name("NAME");
  options.input.declare_format(command);
  options.rules.declare(command);
  options.output.declare(command);
}

}  // namespace benchline
