// Commits and their ancestry. Only first parents are kept: they are the line that a branch has followed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "db/sqlite.hpp"

namespace benchline::db {

/// By name. A hash and its first seven or more digits find each other, if no other commit fits.
[[nodiscard]] std::optional<Id> find_commit(Database& database, Id project, std::string_view sha);

[[nodiscard]] std::string commit_name(Database& database, Id commit);
[[nodiscard]] std::optional<Id> parent_of(Database& database, Id commit);

/// Stores a commit, its parent, that one's parent and so on, and returns the first. `line` is not empty.
/// A parent that is already known is replaced only if `overwrite`. Needs a writing transaction.
Id record_line(Database& database, Id project, std::span<const std::string> line, bool overwrite);

/// The commits that lead to the tip of a branch, oldest first, whether or not they were measured.
///
/// The tip is the commit last uploaded for the suite and branch, or its newest measured descendant, so late
/// and rebased-out runs do not disturb the order. Stretches that no known parent joins follow in order of
/// upload.
[[nodiscard]] std::vector<Id> branch_line(Database& database, Id suite, std::string_view branch,
                                          bool with_pull_requests);

}  // namespace benchline::db
