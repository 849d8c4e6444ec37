// Lets benchmarks that were imported under incomplete names continue under their full ones.
#pragma once

#include "analysis/import/imported_names.hpp"
#include "db/sqlite.hpp"

namespace benchline::db {

/// From names that only imported history has, to those that `run` gives the same benchmarks.
[[nodiscard]] Renames pending_renames(Database& database, Id suite, const Run& run);

/// Carries those renames out. Needs a writing transaction.
void complete_imported_names(Database& database, Id suite, const Run& run);

/// The same, by the newest baseline of the suite that was not imported so, if it has one.
void complete_imported_names(Database& database, Id suite);

}  // namespace benchline::db
