#include "bot/cli/paired_options.hpp"

#include "bot/context/git.hpp"
#include "bot/paired/worktree.hpp"

namespace benchline {
namespace {

constexpr double kLongestSeconds = 1e6;

}  // namespace

void PairedOptions::declare(CommandSpec& spec) {
  spec.option("COMMAND", command, "After `--`: the benchmark command, run in each worktree").value_name("");
  spec.option("--build", build, "Builds the benchmarks in a fresh worktree").value_name("COMMAND");
  spec.option("--budget", budget, "Time for measuring; by default 1 s a benchmark, and at least 20 s")
      .value_name("SECONDS")
      .between(0, kLongestSeconds);
  spec.option("--timeout", timeout,
              "When a turn has hung; by default 50 times the longest so far, and at least 10 s")
      .value_name("SECONDS")
      .between(0.001, kLongestSeconds);
  spec.option("--turn", turn, "How long Google Benchmark measures in one turn")
      .value_name("SECONDS")
      .between(0.0001, kLongestSeconds);
  spec.option("--results", results, "The file that the command writes, if it does not print its results")
      .value_name("FILE");
  rules.declare_policy(spec);
}

PairedPlan PairedOptions::plan() const {
  const auto seconds = [](std::optional<double> value) {
    return value ? std::optional(Seconds(*value)) : std::nullopt;
  };
  return {.turn = {.min_time = Seconds(turn), .results_file = results},
          .policy = rules.rules().policy,
          .budget = seconds(budget),
          .timeout = seconds(timeout)};
}

Arguments PairedOptions::worktree_command() const {
  if (command.empty()) throw InputError("give the benchmark command after `--`");
  refuse_checkout_path(build);
  refuse_checkout_path(fmt::to_string(fmt::join(command, " ")));
  return command.size() == 1 ? parse_command_line(command.front()) : command;
}

std::string commit_given_as(std::string_view flag, const std::string& name) {
  if (!git::root()) throw InputError("{} needs a git checkout, and this folder is in none", flag);
  const auto commit = git::resolve(name);
  if (!commit)
    throw InputError("{} {}: git knows no such commit; a shallow checkout may have to fetch it", flag, name);
  return *commit;
}

}  // namespace benchline
