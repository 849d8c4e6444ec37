// What is stored about one suite along one line of commits: a value for each series and commit, and the
// regressions that people have accepted.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/results.hpp"

namespace benchline::history {

/// Where values were measured.
struct Source {
  std::string cpu;
  std::string shard;

  bool operator==(const Source&) const = default;
};

/// One metric of one benchmark, with an entry for each commit.
struct Series {
  std::string benchmark;
  std::string metric;
  std::string unit;
  Better better = Better::unknown;
  std::vector<double> values;     ///< NaN where it was not measured. At least one is a number.
  std::vector<uint32_t> sources;  ///< Positions in the record's `sources`.
};

/// Someone's word that one metric of one benchmark may get worse, up to a size.
struct Acceptance {
  std::string benchmark;
  std::string metric;
  double worsening = 0;  ///< In log units.
  std::string commit;
  std::string base_commit;  ///< Empty if unknown.
  std::string branch;       ///< Empty for the default branch.
  int pr = 0;
  std::string by;
  std::string reason;
  std::string time;  ///< ISO 8601, in UTC.

  bool operator==(const Acceptance&) const = default;
};

struct Record {
  std::string suite;
  std::vector<std::string> commits;  ///< Those with a run, in order of ancestry, oldest first.
  std::vector<Source> sources;
  std::vector<Series> series;
  std::vector<Acceptance> acceptances;  ///< Of changes that were based on these commits, oldest first.
};

}  // namespace benchline::history
