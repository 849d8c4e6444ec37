#include "db/results.hpp"

namespace benchline::db {
namespace {

Id ensure_series(Database& database, Id suite, const std::string& benchmark, const Metric& metric) {
  const auto run = [&](const char* sql) {
    return database.find(sql, suite, benchmark, metric.name, metric.unit, name_of(metric.better));
  };
  if (const auto known =
          run("SELECT id FROM series WHERE (suite_id, benchmark, metric, unit, better) = (?, ?, ?, ?, ?)")) {
    return *known;
  }
  return run("INSERT INTO series (suite_id, benchmark, metric, unit, better) VALUES (?, ?, ?, ?, ?) "
             "RETURNING id")
      .value();
}

}  // namespace

void insert_results(Database& database, Id suite, Id measurement, Side side,
                    std::span<const Benchmark> benchmarks) {
  const bool paired_base = side == Side::paired_base;
  int64_t position = 0;
  for (const Benchmark& benchmark : benchmarks) {
    if (benchmark.status != Status::measured) {
      database.run("INSERT INTO unmeasured VALUES (?, ?, ?, ?, ?, ?)", measurement, paired_base, position++,
                   benchmark.name, name_of(benchmark.status), benchmark.message);
    }
    for (const Metric& metric : benchmark.metrics) {
      const Summary& summary = metric.summary;
      database.run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", measurement,
                   paired_base, position++, ensure_series(database, suite, benchmark.name, metric),
                   metric.estimate(), summary.mean, summary.median, summary.min, summary.max, summary.stddev,
                   summary.count, metric.samples);
    }
  }
}

std::vector<Benchmark> load_results(Database& database, Id measurement, Side side) {
  Query row = database.query(
      "SELECT position, benchmark, NULL, metric, unit, better, samples, mean, median, min, max, stddev, "
      "count FROM results JOIN series ON series.id = series_id WHERE measurement_id = ?1 AND paired_base = "
      "?2 UNION ALL SELECT position, benchmark, status, message, NULL, NULL, NULL, NULL, NULL, NULL, NULL, "
      "NULL, NULL FROM unmeasured WHERE measurement_id = ?1 AND paired_base = ?2 ORDER BY position",
      measurement, side == Side::paired_base);
  std::vector<Benchmark> benchmarks;
  while (row.next()) {
    std::string name = row.text(1);
    if (!row.is_null(2)) {
      benchmarks.push_back({std::move(name), from_name<Status>(row.text(2)), row.text(3)});
      continue;
    }
    if (benchmarks.empty() || benchmarks.back().name != name) benchmarks.push_back({std::move(name)});
    benchmarks.back().metrics.push_back(
        {.name = row.text(3),
         .unit = row.text(4),
         .better = from_name<Better>(row.text(5)),
         .samples = row.reals(6),
         .summary = {row.optional_real(7), row.optional_real(8), row.optional_real(9), row.optional_real(10),
                     row.optional_real(11), row.optional_real(12)}});
  }
  return benchmarks;
}

}  // namespace benchline::db
