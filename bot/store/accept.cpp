#include <cmath>

#include "analysis/judge/by_history.hpp"
#include "analysis/pattern.hpp"
#include "analysis/render/numbers.hpp"
#include "bot/store/labels.hpp"
#include "bot/store/local_store.hpp"
#include "bot/store/past.hpp"
#include "db/acceptances.hpp"
#include "db/commits.hpp"
#include "db/projects.hpp"
#include "db/runs.hpp"

namespace benchline {
namespace {

void check_acceptance(const AcceptRequest& request) {
  check_label("name of who accepts", request.by);
  check_label("reason", request.reason);
  if (request.subject.revision.uncommitted) {
    throw InputError("an acceptance belongs to a commit; commit the changes, or give --commit or --pr");
  }
  if (request.up_to && !(*request.up_to >= 0)) throw InputError("the size to accept must be 0 or more");
}

/// As a row's note words it, so a throughput can fall by 100% at most.
double worsening_of_fraction(double fraction, Better better) {
  return better == Better::lower ? std::log1p(fraction) : -std::log1p(-std::min(fraction, 0.999999));
}

bool can_be_accepted(const Row& row, const AcceptRequest& request) {
  using enum Verdict;
  return (row.verdict == regressed || row.verdict == suspect || row.verdict == accepted) &&
         matches_pattern(request.pattern, row.name);
}

}  // namespace

Report LocalStore::accept(const AcceptRequest& request) {
  check_acceptance(request);
  ReportRequest subject = request.subject;
  Revision& revision = subject.revision;
  if (revision.line.empty() && revision.pr != 0) {
    const auto project = db::find_project(database_, subject.project);
    const auto commit = project ? db::newest_commit_of(database_, project->id, revision.pr) : std::nullopt;
    if (!commit) throw NotFoundError("pull request {} has no stored run", revision.pr);
    revision.line = {db::commit_name(database_, *commit)};
  }
  if (revision.line.empty()) throw InputError("the commit is not given");
  // Drift is over its budget or not, whoever agrees.
  ReportRequest without_drift = subject;
  without_drift.check_drift = false;
  const Report before = report(without_drift);

  db::Transaction transaction(database_, db::Transaction::Mode::write);
  const db::Project project = db::ensure_project(database_, subject.project);
  size_t count = 0;
  for (const SuiteReport& suite : before.suites) {
    const db::Id id = db::ensure_suite(database_, project.id, suite.name);
    const Revision head = describe_head(database_, project, id, subject);
    for (const Row& row : suite.rows) {
      if (!can_be_accepted(row, request)) continue;
      const double size =
          request.up_to ? worsening_of_fraction(*request.up_to, row.better) : estimated_worsening(row);
      db::insert_acceptance(database_, id,
                            {row.name, row.metric, size, suite.commit, suite.base_commit, head.branch,
                             head.pr, request.by, request.reason});
      ++count;
    }
  }
  if (count == 0) {
    throw InputError(
        "nothing that matches \"{}\" is regressed or suspect at {}; `benchline report` shows what is. A "
        "drift budget is changed in benchline.toml",
        request.pattern, short_commit(revision.line.front()));
  }
  transaction.commit();
  return report(subject);
}

}  // namespace benchline
