#include <algorithm>

#include "bot/cli/commands.hpp"
#include "bot/cli/input.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/rule_options.hpp"
#include "bot/cli/store_options.hpp"
#include "bot/context/coverage.hpp"
#include "bot/context/git.hpp"

namespace benchline {
namespace {

struct ReportOptions {
  InputOptions input;
  StoreOptions store;
  RevisionFlags revision;
  RuleOptions rules;
  OutputOptions output;
  std::string suite;
  std::string base;
};

int run_report(const ReportOptions& options) {
  RevisionFlags flags = options.revision;
  // A stored commit that is asked for by name is meant as it was committed.
  flags.assume_clean = !flags.commit.empty() && options.input.files.empty();
  ReportRequest request{.project = options.store.project_name(),
                        .suite = options.suite,
                        .base = options.base.empty() ? Line() : git::line(options.base),
                        .run = options.input.read()};
  request.revision = describe_revision_of(request.run, flags, current_actions_job());
  options.rules.fill(request);
  if (request.revision.line.empty() && (request.run.empty() || request.base.empty())) {
    throw InputError("there is no git commit here; give --commit, or result files and --base");
  }
  look_up_changed_lines(request.run, request.revision, request.base, !flags.commit.empty());
  const Report report = options.store.open(StoreOptions::Use::read)->report(request);
  const auto has_base = [](const SuiteReport& suite) { return suite.method != Method::none; };
  if (!options.base.empty() && std::ranges::none_of(report.suites, has_base) && git::root() &&
      !git::resolve(options.base)) {
    throw InputError("--base {}: git knows no such commit, and no run is stored for it", options.base);
  }
  return options.output.finish(report);
}

}  // namespace

void declare_report(CommandSpec program) {
  CommandSpec command = program.command(
      "report", "Judge a stored commit, or files without storing them, against the stored base", R"(
  benchline report results.json
  benchline report first.json rerun.json --base main --fail-on regressed
  benchline report --commit 9fceb02 --output markdown)");
  auto& options = command.action(run_report);
  options.input.declare(command);
  command.option("--suite", options.suite, "Only this suite; files belong to `default` otherwise")
      .value_name("NAME");
  command.option("--commit", options.revision.commit, "The head; from the CI job or git by default")
      .value_name("SHA");
  command.option("--base", options.base, "By default the merge base, or the parent on the default branch")
      .value_name("SHA");
  options.store.declare(command);
  options.rules.declare(command);
  options.output.declare(command);
}

}  // namespace benchline
