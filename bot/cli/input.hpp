// Reads the result files named on the command line.
#pragma once

#include <string>
#include <vector>

#include "analysis/results.hpp"
#include "bot/cli/arguments.hpp"

namespace benchline {

struct InputOptions {
  std::vector<std::string> files;

  /// Declares the positional FILE arguments.
  OptionSpec declare(CommandSpec& command);

  /// All the files as one run; empty if there are none. Throws Error naming the first that can't be used.
  [[nodiscard]] Run read() const;
};

}  // namespace benchline
