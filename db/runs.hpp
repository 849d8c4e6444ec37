// Stores measurements under a commit, and gathers them into runs again.
#pragma once

#include <optional>
#include <string>

#include "analysis/results.hpp"
#include "db/sqlite.hpp"

namespace benchline::db {

struct RunLabel {
  Id suite = 0;
  Id commit = 0;
  std::optional<Id> base;  ///< What to compare it with, if not the commit's parent.
  std::string branch;
  int pr = 0;  ///< 0 outside a pull request.
  bool uncommitted = false;
  std::string shard;
  std::optional<int64_t> uploaded_at;  ///< In seconds since 1970; empty for the present.
};

/// Returns how many of the measurements were not there yet. Needs a writing transaction.
size_t insert_run(Database& database, const RunLabel& label, const Run& run);

[[nodiscard]] Measurement load_measurement(Database& database, Id id);

/// What others may be compared with: no pull request's measurements, and none with uncommitted changes.
/// Empty if the commit has none.
[[nodiscard]] Run load_baseline(Database& database, Id suite, Id commit);

/// Of the commit's newest measurement; empty if it has none.
[[nodiscard]] std::optional<RunLabel> newest_label(Database& database, Id suite, Id commit);

/// The commit of a pull request that was measured last, in any suite.
[[nodiscard]] std::optional<Id> newest_commit_of(Database& database, Id project, int pr);

struct HeadRun {
  Run run;
  std::optional<Id> base;
};

/// The newest measurement of a commit, with the others of the same code. A pull request merged with another
/// base is other code, and so is each upload with uncommitted changes. The run is empty if there is none.
[[nodiscard]] HeadRun load_head(Database& database, Id suite, Id commit, bool uncommitted);

}  // namespace benchline::db
