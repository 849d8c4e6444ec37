#include "db/runs.hpp"

#include "analysis/coverage/coverage_json.hpp"
#include "analysis/formats/benchline_json.hpp"
#include "analysis/json_fields.hpp"
#include "db/digest.hpp"
#include "db/results.hpp"

namespace benchline::db {
namespace {

bool insert_measurement(Database& database, const RunLabel& label, Id upload,
                        const Measurement& measurement) {
  // Of the content, not the bytes, so that a file is known again however it was sent.
  const std::string digest = sha256(json_text(run_to_json({measurement})));
  if (database.find(
          "SELECT id FROM measurements INDEXED BY measurements_by_commit WHERE commit_id = ? AND "
          "suite_id = ? AND sha256 = ? AND branch = ? AND pr = ? AND uncommitted = ? AND base_id IS ? "
          "AND (NOT uncommitted OR uploaded_at = ?)",
          label.commit, label.suite, digest, label.branch, label.pr, label.uncommitted, label.base,
          label.uploaded_at)) {
    return false;
  }
  const auto& [context, benchmarks, pairing, coverage] = measurement;
  const Id id = *database.find(
      "INSERT INTO measurements (suite_id, commit_id, base_id, branch, pr, uncommitted, shard, upload, "
      "sha256, cpu, build_type, program, date, paired_commit, paired_suite_size, paired_build_type, uploaded_at) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, unixepoch())) RETURNING id",
      label.suite, label.commit, label.base, label.branch, label.pr, label.uncommitted, label.shard, upload,
      digest, context.cpu, context.build_type, context.program, context.date,
      pairing ? std::optional(pairing->base_commit) : std::nullopt,
      pairing ? std::optional(pairing->suite_size) : std::nullopt,
      pairing ? std::optional(pairing->base_build_type) : std::nullopt, label.uploaded_at);
  insert_results(database, label.suite, id, Side::head, benchmarks);
  if (pairing) insert_results(database, label.suite, id, Side::paired_base, pairing->base);
  if (coverage)
    database.run("INSERT INTO coverage VALUES (?, ?)", id, json_text(coverage_to_json(*coverage)));
  return true;
}

Run load_measurements(Database& database, Query ids) {
  Run run;
  while (ids.next()) add_distinct(run, load_measurement(database, ids.integer(0)));
  return run;
}

}  // namespace

size_t insert_run(Database& database, const RunLabel& label, const Run& run) {
  // Of uncommitted changes only the newest upload counts, so one that repeats an older is news.
  if (label.uncommitted && load_head(database, label.suite, label.commit, true).run == run) return 0;
  const Id upload = database.find("SELECT max(id) FROM measurements").value_or(0) + 1;
  size_t added = 0;
  for (const Measurement& measurement : run)
    added += insert_measurement(database, label, upload, measurement);
  return added;
}

Measurement load_measurement(Database& database, Id id) {
  Query row = database.query(
      "SELECT cpu, build_type, program, date, paired_commit, paired_suite_size, paired_build_type "
      "FROM measurements WHERE id = ?",
      id);
  if (!row.next()) throw NotFoundError("there is no measurement {}", id);
  Measurement measurement{.context = {row.text(0), row.text(1), row.text(2), row.text(3)},
                          .benchmarks = load_results(database, id, Side::head)};
  if (!row.is_null(4)) {
    measurement.pairing = {.base_commit = row.text(4),
                           .suite_size = static_cast<size_t>(row.integer(5)),
                           .base = load_results(database, id, Side::paired_base),
                           .base_build_type = row.text(6)};
  }
  if (Query coverage = database.query("SELECT json FROM coverage WHERE measurement_id = ?", id);
      coverage.next()) {
    measurement.coverage = coverage_from_json(nlohmann::json::parse(coverage.text(0)));
  }
  return measurement;
}

Run load_baseline(Database& database, Id suite, Id commit) {
  return load_measurements(
      database,
      database.query("SELECT id FROM measurements WHERE commit_id = ? AND suite_id = ? AND is_baseline "
                     "ORDER BY id",
                     commit, suite));
}

std::optional<RunLabel> newest_label(Database& database, Id suite, Id commit) {
  Query row = database.query(
      "SELECT base_id, branch, pr, uncommitted, shard FROM measurements WHERE commit_id = ? AND suite_id = ? "
      "ORDER BY id DESC LIMIT 1",
      commit, suite);
  if (!row.next()) return std::nullopt;
  return RunLabel{.suite = suite,
                  .commit = commit,
                  .base = row.is_null(0) ? std::nullopt : std::optional(row.integer(0)),
                  .branch = row.text(1),
                  .pr = static_cast<int>(row.integer(2)),
                  .uncommitted = row.integer(3) != 0,
                  .shard = row.text(4)};
}

std::optional<Id> newest_commit_of(Database& database, Id project, int pr) {
  return database.find(
      "SELECT commit_id FROM measurements JOIN suites ON suites.id = suite_id WHERE "
      "project_id = ? AND pr = ? ORDER BY measurements.id DESC LIMIT 1",
      project, pr);
}

HeadRun load_head(Database& database, Id suite, Id commit, bool uncommitted) {
  Query newest = database.query(
      "SELECT base_id, pr, upload FROM measurements WHERE commit_id = ? AND suite_id = ? AND uncommitted = ? "
      "ORDER BY id DESC LIMIT 1",
      commit, suite, uncommitted);
  if (!newest.next()) return {};
  const auto base = newest.is_null(0) ? std::nullopt : std::optional(newest.integer(0));
  Query ids = database.query(
      "SELECT id FROM measurements WHERE commit_id = ? AND suite_id = ? AND uncommitted = ? "
      "AND (pr = 0 OR base_id IS ?) AND pr = ? AND (NOT uncommitted OR upload = ?) ORDER BY id",
      commit, suite, uncommitted, base, newest.integer(1), newest.integer(2));
  return {load_measurements(database, std::move(ids)), base};
}

}  // namespace benchline::db
