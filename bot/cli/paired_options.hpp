// The flags that `ab` and `bisect` share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/cli/arguments.hpp"
#include "bot/cli/rule_options.hpp"
#include "bot/paired/command_line.hpp"
#include "bot/paired/runner.hpp"

namespace benchline {

struct PairedOptions {
  std::string build;
  std::vector<std::string> command;
  std::optional<double> budget;
  std::optional<double> timeout;
  double turn = TurnOptions().min_time.count();
  std::string results;
  RuleOptions rules;

  void declare(CommandSpec& spec);

  /// All but the two commands.
  [[nodiscard]] PairedPlan plan() const;

  /// The command after `--`, checked for use in a worktree.
  [[nodiscard]] Arguments worktree_command() const;
};

/// The full hash. Throws InputError, naming the flag, if git does not know the commit.
[[nodiscard]] std::string commit_given_as(std::string_view flag, const std::string& name);

}  // namespace benchline
