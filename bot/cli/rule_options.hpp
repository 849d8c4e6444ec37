// The flags and the file that say how to judge.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "analysis/judge/judge.hpp"
#include "bot/cli/arguments.hpp"
#include "bot/store/store.hpp"

namespace benchline {

struct RuleOptions {
  std::string method = "auto";
  std::optional<double> threshold_percent;
  std::string policy_file;

  void declare_policy(CommandSpec& command);
  void declare(CommandSpec& command);

  /// The given file, or else the nearest benchline.toml from here up to the top of the checkout.
  [[nodiscard]] std::optional<std::filesystem::path> policy_path() const;
  /// Empty if there is no file. Throws InputError if it is not valid.
  [[nodiscard]] std::string policy_text() const;
  [[nodiscard]] std::optional<double> threshold() const;
  [[nodiscard]] Rules rules() const;
  /// Gives the request the policy, the threshold, and the commits that the policy pins.
  void fill(ReportRequest& request) const;
};

}  // namespace benchline
