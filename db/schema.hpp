// The tables, as a list of migrations. docs/architecture.md explains them.
#pragma once

#include "db/sqlite.hpp"

namespace benchline::db {

/// Applies the migrations that the file lacks, all or none. Throws Error for a foreign or newer file.
void migrate(Database& database);

}  // namespace benchline::db
