#include "bot/cli/output.hpp"

#include <unistd.h>

#include <cstdio>

#include "analysis/render/render.hpp"
#include "bot/system/files.hpp"

namespace benchline {

void OutputOptions::declare_format(CommandSpec& command) {
  command.option("-o,--output", format, "How to print the results").one_of(kNames<Output>);
}

void OutputOptions::declare(CommandSpec& command) {
  declare_format(command);
  command.option("--fail-on", fail_on, "Exit with 1 at this verdict or worse, or if a benchmark newly fails")
      .one_of(std::array{"regressed", "suspect"});
}

void OutputOptions::print(const Report& report) const {
  const bool colour = ::isatty(STDOUT_FILENO) != 0 && environment_variable("NO_COLOR").empty();
  switch (from_name<Output>(format)) {
    case Output::terminal: return print_out(render_terminal(report, colour));
    case Output::markdown: return print_out(render_markdown(report));
    case Output::json: return print_out(render_json(report));
    case Output::csv: return print_out(render_csv(report));
  }
}

int OutputOptions::exit_status(const Report& report) const {
  if (fail_on.empty()) return kExitDone;
  const Verdict mildest = fail_on == name_of(Verdict::suspect) ? Verdict::suspect : Verdict::failed;
  return report.verdict() <= mildest ? kExitVerdict : kExitDone;
}

int OutputOptions::finish(const Report& report) const {
  print(report);
  return exit_status(report);
}

void print_out(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace benchline
