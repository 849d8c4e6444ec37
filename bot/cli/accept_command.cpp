#include "analysis/render/acceptances.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/input.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/rule_options.hpp"
#include "bot/cli/store_options.hpp"
#include "bot/context/git.hpp"
#include "bot/system/files.hpp"

namespace benchline {
namespace {

struct AcceptOptions {
  std::string pattern = "*";
  std::string reason;
  std::string by;
  std::optional<double> up_to_percent;
  bool list = false;
  std::string suite;
  std::string base;
  RevisionFlags revision;
  InputOptions input;
  StoreOptions store;
  RuleOptions rules;
  OutputOptions output;
};

std::string who_accepts(const AcceptOptions& options) {
  for (std::string name : {options.by, environment_variable("GITHUB_ACTOR"),
                           git::ask({"config", "user.name"}).value_or(""), environment_variable("USER")}) {
    if (!name.empty()) return name;
  }
  throw InputError("say who accepts this, with --by NAME");
}

Revision accepted_revision(const AcceptOptions& options) {
  RevisionFlags flags = options.revision;
  const bool stored = options.input.files.empty();
  if (stored && flags.pr != 0 && flags.commit.empty()) return {.pr = flags.pr};
  flags.assume_clean = stored && !flags.commit.empty();
  Revision revision = describe_revision(flags, current_actions_job());
  if (revision.line.empty()) throw InputError("there is no git commit here; give --commit or --pr");
  return revision;
}

int run_accept(const AcceptOptions& options) {
  if (options.list) {
    const auto records =
        options.store.open(StoreOptions::Use::read)
            ->records({.project = options.store.project_name(), .suite = options.suite, .last = 0});
    print_out(render_acceptances(records, from_name<Output>(options.output.format)));
    return kExitDone;
  }
  if (options.reason.empty()) throw InputError("say why the regression is accepted, with --reason TEXT");
  AcceptRequest request{.subject = {.project = options.store.project_name(),
                                    .suite = options.suite,
                                    .revision = accepted_revision(options),
                                    .base = options.base.empty() ? Line() : git::line(options.base),
                                    .run = options.input.read()},
                        .pattern = options.pattern,
                        .by = who_accepts(options),
                        .reason = options.reason};
  options.rules.fill(request.subject);
  if (options.up_to_percent) request.up_to = *options.up_to_percent / 100;
  options.output.print(options.store.open(StoreOptions::Use::read)->accept(request));
  return kExitDone;
}

}  // namespace

void declare_accept(CommandSpec program) {
  CommandSpec command =
      program.command("accept", "Accept a regression, up to its present size, and print the new report", R"(
  benchline accept 'parse/*' --pr 412 --reason 'Input is now validated'
  benchline accept --commit 9fceb02 --up-to 15 --reason 'Fixes a race'
  benchline accept --list)");
  auto& options = command.action(run_accept);
  command.option("PATTERN", options.pattern, "Which benchmarks; `*` stands for any text").value_name("");
  command.option("--reason", options.reason, "Why it is worth it").value_name("TEXT");
  command.option("--by", options.by, "Who accepts it; from the CI job or git by default").value_name("NAME");
  command.option("--up-to", options.up_to_percent, "Accept this much, in place of what was measured")
      .value_name("PERCENT")
      .between(0, 1e6);
  command.flag("--list", options.list, "List what has been accepted").excludes("--reason");
  command.option("--pr", options.revision.pr, "The pull request; its newest run is meant")
      .value_name("NUMBER")
      .between(1, 2e9);
  command.option("--commit", options.revision.commit, "The head; from the CI job or git by default")
      .value_name("SHA");
  command.option("--base", options.base, "As for `report`").value_name("SHA");
  command.option("--suite", options.suite, "Only this suite").value_name("NAME");
  command.option("--results", options.input.files, "The head's result files, if its run is not stored")
      .value_name("FILE");
  options.store.declare(command);
  options.rules.declare(command);
  options.output.declare_format(command);
}

}  // namespace benchline
