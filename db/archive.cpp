#include "db/archive.hpp"

#include "db/commits.hpp"
#include "db/runs.hpp"

namespace benchline::db {

std::optional<Found<NamedProject>> next_project(Database& database, const std::string& only, Id position) {
  Query row = database.query(
      "SELECT id, name, default_branch FROM projects WHERE ?1 IN ('', name) "
      "AND name > coalesce((SELECT name FROM projects WHERE id = ?2), '') ORDER BY name LIMIT 1",
      only, position);
  if (!row.next()) return std::nullopt;
  return Found<NamedProject>{row.integer(0), {row.text(1), row.text(2)}};
}

std::optional<Found<NamedCommit>> next_commit(Database& database, Id project, Id position) {
  Query row = database.query(
      "SELECT id, sha, parent_id FROM commits WHERE project_id = ?1 "
      "AND sha > coalesce((SELECT sha FROM commits WHERE id = ?2 AND project_id = ?1), '') ORDER BY sha LIMIT 1",
      project, position);
  if (!row.next()) return std::nullopt;
  return Found<NamedCommit>{row.integer(0),
                            {row.text(1), row.is_null(2) ? "" : commit_name(database, row.integer(2))}};
}

std::optional<Found<NamedUpload>> next_upload(Database& database, Id project, Id position, Id last) {
  // The measurements of an upload were stored in one transaction, so they follow each other.
  Query row = database.query(
      "SELECT measurements.id, upload, name, commit_id, base_id, branch, pr, uncommitted, shard, uploaded_at "
      "FROM measurements NOT INDEXED CROSS JOIN suites ON suites.id = suite_id "
      "WHERE project_id = ? AND measurements.id > ? AND measurements.id <= ? ORDER BY measurements.id",
      project, position, last);
  if (!row.next()) return std::nullopt;
  const Id upload = row.integer(1);
  Found<NamedUpload> found{.value = {.suite = row.text(2),
                                     .commit = commit_name(database, row.integer(3)),
                                     .base = row.is_null(4) ? "" : commit_name(database, row.integer(4)),
                                     .branch = row.text(5),
                                     .pr = static_cast<int>(row.integer(6)),
                                     .uncommitted = row.integer(7) != 0,
                                     .shard = row.text(8),
                                     .uploaded_at = row.integer(9)}};
  do {
    found.position = row.integer(0);
    found.value.run.push_back(load_measurement(database, found.position));
  } while (row.next() && row.integer(1) == upload);
  return found;
}

Id last_upload_position(Database& database) {
  return database.find("SELECT max(id) FROM measurements").value_or(0);
}

}  // namespace benchline::db
