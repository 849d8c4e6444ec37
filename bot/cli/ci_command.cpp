#include "analysis/render/render.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/input.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/rule_options.hpp"
#include "bot/cli/store_options.hpp"
#include "bot/forge/publish.hpp"
#include "bot/rerun/suspects.hpp"
#include "bot/system/files.hpp"
#include "bot/system/log.hpp"

namespace benchline {
namespace {

struct CiOptions {
  InputOptions input;
  UploadOptions upload;
  RuleOptions rules;
  OutputOptions output;
  std::string rerun;
};

void write_job_summary(const Report& report) {
  constexpr size_t kSummaryBytes = 1'000'000;
  if (const std::string path = environment_variable("GITHUB_STEP_SUMMARY"); !path.empty()) {
    write_file(path, render_markdown(report, kSummaryBytes), WriteMode::append);
  }
}

void comment_on(const ActionsJob& job, int pull_request, std::string_view topic, const Report& report) {
  const std::string token = environment_variable("GITHUB_TOKEN");
  if (token.empty()) {
    throw InputError(
        "can't comment without GITHUB_TOKEN; give the step `env: GITHUB_TOKEN: ${{{{ github.token }}}}`");
  }
  if (job.api_url.empty() || job.repository.empty()) {
    throw InputError("can't comment without GITHUB_API_URL and GITHUB_REPOSITORY, which Actions sets");
  }
  switch (publish_report(Forge(job.api_url, job.repository, token), pull_request, topic, report)) {
    case Published::posted: return say("Commented on pull request {}.", pull_request);
    case Published::edited: return say("Updated the comment on pull request {}.", pull_request);
    case Published::already_current: return say("The comment on pull request {} is current.", pull_request);
  }
}

/// A re-run that fails leaves the suspects as they are, and must not cost the first run.
void add_rerun(const CiOptions& options, Store& store, ReportRequest request, Upload& upload) {
  if (upload.run.empty()) throw InputError("--rerun needs the result files of the first run");
  request.suite = upload.suite;
  request.run = upload.run;
  const std::vector<std::string> suspects = suspects_in(store.report(request).suites.at(0));
  if (suspects.empty()) return;
  say("Running {} suspect{} again.", suspects.size(), suspects.size() == 1 ? "" : "s");
  try {
    for (Measurement& again : rerun_suspects(options.rerun, suspects, options.input.files)) {
      add_distinct(upload.run, std::move(again));
    }
  } catch (const Error& error) {
    say("warning: the re-run gave no results, so the suspects stay unconfirmed: {}", error.what());
  }
}

int run_ci(const CiOptions& options) {
  const auto job = current_actions_job();
  if (!job)
    throw InputError(
        "`ci` runs in an Actions job, and GITHUB_EVENT_NAME is not set; use `submit` and `report`");
  Upload upload = options.upload.upload_of(options.input.read());
  if (job->pull_request && upload.revision.pr == 0) {
    throw InputError(
        "commit {} does not hold pull request {}; measure it on the pull_request event, with the default checkout",
        upload.revision.line.front(), job->pull_request->number);
  }
  // A server holds every job's suite, so they share a comment. A file may hold only this job's.
  const bool shared = options.upload.store.is_remote();
  ReportRequest request{
      .project = upload.project, .suite = shared ? "" : upload.suite, .revision = upload.revision};
  options.rules.fill(request);

  const auto store = options.upload.store.open(StoreOptions::Use::write);
  if (!options.rerun.empty()) add_rerun(options, *store, request, upload);
  // Store before notifying: a lost comment can be posted again, a lost run cannot.
  if (!upload.run.empty()) submit_and_say(*store, upload);
  Report report = store->report(request);
  options.output.print(report);
  write_job_summary(report);
  if (upload.revision.pr != 0) comment_on(*job, upload.revision.pr, request.suite, report);
  // A job answers for what it measured, whichever other jobs came before it.
  if (!upload.run.empty())
    std::erase_if(report.suites, [&](const SuiteReport& suite) { return suite.name != upload.suite; });
  return options.output.exit_status(report);
}

}  // namespace

void declare_ci(CommandSpec program) {
  CommandSpec command = program.command(
      "ci", "In an Actions job: store the results and, on a pull request, comment on them", R"(
  benchline ci results.json --server https://bench.example.org
  benchline ci gpu.json --suite gpu --db results.db --fail-on regressed
  benchline ci results.json --rerun build/my-benchmarks

Commenting needs GITHUB_TOKEN and the permission `pull-requests: write`.)");
  auto& options = command.action(run_ci);
  options.input.declare(command);
  command
      .option("--rerun", options.rerun,
              "Measures suspects again: a Google Benchmark program, or a command with {names}")
      .value_name("COMMAND");
  options.upload.declare(command);
  options.rules.declare(command);
  options.output.declare(command);
}

}  // namespace benchline
