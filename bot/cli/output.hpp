// Prints a report, and turns its verdict into the exit status.
#pragma once

#include <string>

#include "analysis/report.hpp"
#include "bot/cli/arguments.hpp"

namespace benchline {

struct OutputOptions {
  std::string format = "terminal";
  std::string fail_on;

  void declare_format(CommandSpec& command);
  void declare(CommandSpec& command);

  void print(const Report& report) const;
  [[nodiscard]] int exit_status(const Report& report) const;
  /// Prints the report and returns the exit status.
  [[nodiscard]] int finish(const Report& report) const;
};

/// Writes to standard output. A failure is reported when the program ends.
void print_out(std::string_view text);

}  // namespace benchline
