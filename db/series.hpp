// One metric of one benchmark over the commits of a branch.
#pragma once

#include <string>
#include <vector>

#include "db/sqlite.hpp"

namespace benchline::db {

struct SeriesQuery {
  std::string project;
  std::string suite;
  std::string benchmark;
  std::string metric;
  std::string branch;  ///< Empty for the default branch.
};

struct SeriesPoint {
  std::string commit;
  double value = 0;  ///< The median over the commit's measurements.
};

struct Series {
  std::string unit;
  std::vector<SeriesPoint> points;  ///< In order of ancestry, oldest first.
};

/// The default branch has every baseline run of its commits; another branch has the runs uploaded for it.
/// If the metric changed its unit, this is the part in the newest. Throws NotFoundError for an unknown name.
[[nodiscard]] Series load_series(Database& database, const SeriesQuery& query);

}  // namespace benchline::db
