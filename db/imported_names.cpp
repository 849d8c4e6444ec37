#include "db/imported_names.hpp"

#include "db/runs.hpp"

namespace benchline::db {
namespace {

std::set<std::string, std::less<>> names_only_imported(Database& database, Id suite) {
  std::set<std::string, std::less<>> names;
  // Spelt out, so that the partial index answers at once for a suite without imports.
  if (!database.find(
          "SELECT id FROM measurements WHERE suite_id = ? AND program = 'github-action-benchmark' LIMIT 1",
          suite)) {
    return names;
  }
  // A series' first and last results tell, since an import comes before or after the uploads but hardly both.
  Query row = database.query(
      "SELECT benchmark FROM series WHERE suite_id = ?1 AND "
      "(SELECT program FROM measurements WHERE id = "
      "  (SELECT min(measurement_id) FROM results WHERE series_id = series.id AND paired_base = 0)) = ?2 AND "
      "(SELECT program FROM measurements WHERE id = "
      "  (SELECT max(measurement_id) FROM results WHERE series_id = series.id AND paired_base = 0)) = ?2",
      suite, kActionHistoryProgram);
  while (row.next()) names.insert(row.text(0));
  return names;
}

void rename_benchmark(Database& database, Id suite, const std::string& from, const std::string& to) {
  // An earlier upload, such as a pull request's, may have made series under the full name already.
  database.run("UPDATE OR IGNORE series SET benchmark = ?3 WHERE suite_id = ?1 AND benchmark = ?2", suite,
               from, to);
  Query twins = database.query(
      "SELECT old.id, new.id FROM series AS old JOIN series AS new USING (suite_id, metric, unit, better) "
      "WHERE suite_id = ?1 AND old.benchmark = ?2 AND new.benchmark = ?3",
      suite, from, to);
  // The emptied series stay, since deleting one would search all results for references to it.
  while (twins.next()) {
    database.run("UPDATE results SET series_id = ?2 WHERE series_id = ?1 AND paired_base = 0",
                 twins.integer(0), twins.integer(1));
  }
}

}  // namespace

Renames pending_renames(Database& database, Id suite, const Run& run) {
  return complete_names(names_only_imported(database, suite), run);
}

void complete_imported_names(Database& database, Id suite, const Run& run) {
  for (const auto& [from, to] : pending_renames(database, suite, run))
    rename_benchmark(database, suite, from, to);
}

void complete_imported_names(Database& database, Id suite) {
  const auto commit = database.find(
      "SELECT commit_id FROM measurements WHERE suite_id = ? AND is_baseline AND program != ? ORDER BY id DESC LIMIT 1",
      suite, kActionHistoryProgram);
  if (!commit) return;
  Run uploaded = load_baseline(database, suite, *commit);
  std::erase_if(uploaded,
                [](const Measurement& part) { return part.context.program == kActionHistoryProgram; });
  complete_imported_names(database, suite, uploaded);
}

}  // namespace benchline::db
