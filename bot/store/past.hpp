// Gathers what a verdict may know of the past: main's recent runs, acceptances, and the runs that budgets
// pin.
#pragma once

#include <optional>

#include "analysis/judge/judge.hpp"
#include "bot/store/store.hpp"
#include "db/projects.hpp"

namespace benchline {

struct PastQuery {
  db::Project project;
  db::Id suite = 0;
  std::optional<db::Id> baseline;  ///< The commit whose run the head is compared with.
};

/// The head's pull request and branch as it was stored, or else as the request has them. The branch is empty
/// for the default one.
[[nodiscard]] Revision describe_head(db::Database& database, const db::Project& project, db::Id suite,
                                     const ReportRequest& request);

/// Fills in all of `evidence` but its two runs.
void add_past(db::Database& database, const PastQuery& query, const ReportRequest& request,
              const Rules& rules, Evidence& evidence);

}  // namespace benchline
