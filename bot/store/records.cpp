#include "bot/store/local_store.hpp"
#include "db/acceptances.hpp"
#include "db/projects.hpp"
#include "db/record.hpp"

namespace benchline {

std::vector<history::Record> LocalStore::records(const RecordRequest& request) {
  if (request.last > kMostRecordRuns) throw InputError("at most {} runs can be asked for", kMostRecordRuns);
  const db::Transaction snapshot(database_, db::Transaction::Mode::read);
  const auto project = db::find_project(database_, request.project);
  if (!project) throw NotFoundError("nothing is stored for project \"{}\"; check --project", request.project);
  const std::string& branch = request.branch.empty() ? project->default_branch : request.branch;

  std::vector<history::Record> records;
  for (const db::Suite& suite : db::suites_of(database_, project->id)) {
    if (!request.suite.empty() && suite.name != request.suite) continue;
    history::Record& record = records.emplace_back(
        db::load_record(database_, suite.id, db::measured_branch(database_, suite.id, branch, request.last)));
    record.suite = suite.name;
    record.acceptances = db::all_acceptances(database_, suite.id);
  }
  if (records.empty())
    throw NotFoundError(R"(project "{}" has no suite "{}")", request.project, request.suite);
  return records;
}

}  // namespace benchline
