// Works out which code was measured, and what its base is, from flags, the CI job and git, in that order.
#pragma once

#include <optional>
#include <string>

#include "bot/context/actions.hpp"
#include "bot/store/store.hpp"

namespace benchline {

/// What the user said. Commits may be any name that git knows.
struct RevisionFlags {
  std::string commit;
  std::string parent;
  std::string branch;
  int pr = 0;
  bool assume_clean = false;
};

/// The line is empty if nothing names a commit.
[[nodiscard]] Revision describe_revision(const RevisionFlags& flags, const std::optional<ActionsJob>& job);

/// The same for results at hand. Saved pairs know what they were built from, which counts for more than the
/// checkout as it is now; that is taken out of them.
[[nodiscard]] Revision describe_revision_of(Run& run, RevisionFlags flags,
                                            const std::optional<ActionsJob>& job);

}  // namespace benchline
