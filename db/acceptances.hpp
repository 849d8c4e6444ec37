// The regressions that people have accepted. They are only ever added; a later one takes an earlier one's
// place.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/history/record.hpp"
#include "db/sqlite.hpp"

namespace benchline::db {

/// An empty `time` becomes the present. Needs a writing transaction.
void insert_acceptance(Database& database, Id suite, const history::Acceptance& acceptance);

/// All three give the oldest first.
[[nodiscard]] std::vector<history::Acceptance> all_acceptances(Database& database, Id suite);

/// Those of changes that were based on one of the commits.
[[nodiscard]] std::vector<history::Acceptance> acceptances_on(Database& database, Id suite,
                                                              std::span<const std::string> commits);

/// Those of a commit, of a pull request unless `pr` is 0, and of a branch unless `branch` is empty.
[[nodiscard]] std::vector<history::Acceptance> acceptances_of(Database& database, Id suite,
                                                              std::string_view commit, int pr,
                                                              std::string_view branch);

}  // namespace benchline::db
