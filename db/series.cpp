#include "db/series.hpp"

#include <unordered_map>

#include "analysis/error.hpp"
#include "analysis/stats/descriptive.hpp"
#include "db/commits.hpp"
#include "db/projects.hpp"

namespace benchline::db {

Series load_series(Database& database, const SeriesQuery& query) {
  const Transaction snapshot(database, Transaction::Mode::read);
  const auto project = find_project(database, query.project);
  const auto suite = project ? find_suite(database, project->id, query.suite) : std::nullopt;
  if (!suite) throw NotFoundError(R"(project "{}" has no suite "{}")", query.project, query.suite);
  const bool is_default = query.branch.empty() || query.branch == project->default_branch;
  const std::string& branch = is_default ? project->default_branch : query.branch;

  Query row = database.query(
      "SELECT commit_id, sha, value, unit FROM series "
      "JOIN results ON series_id = series.id AND paired_base = 0 "
      "JOIN measurements ON measurements.id = measurement_id JOIN commits ON commits.id = commit_id "
      "WHERE series.suite_id = ? AND benchmark = ? AND metric = ? "
      "AND iif(?, is_baseline, branch = ? AND NOT uncommitted)",
      *suite, query.benchmark, query.metric, is_default, branch);
  struct Values {
    std::string commit;
    std::string unit;
    std::vector<double> values;
  };
  std::unordered_map<Id, Values> by_commit;
  while (row.next()) {
    Values& found = by_commit[row.integer(0)];
    if (std::string unit = row.text(3); found.values.empty() || unit != found.unit)
      found = {row.text(1), unit};
    found.values.push_back(row.real(2));
  }
  if (by_commit.empty() &&
      !database.find("SELECT id FROM series WHERE suite_id = ? AND benchmark = ? AND metric = ?", *suite,
                     query.benchmark, query.metric)) {
    throw NotFoundError(R"(suite "{}" has no benchmark "{}" with the metric "{}")", query.suite,
                        query.benchmark, query.metric);
  }

  Series series;
  for (const Id commit : branch_line(database, *suite, branch, !is_default)) {
    const auto found = by_commit.find(commit);
    if (found == by_commit.end()) continue;
    auto& [name, unit, values] = found->second;
    if (unit != series.unit) series = {unit};
    series.points.push_back({std::move(name), stats::median(std::move(values))});
  }
  return series;
}

}  // namespace benchline::db
