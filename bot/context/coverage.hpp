// Adds to coverage what only the checkout knows.
#pragma once

#include "bot/store/store.hpp"

namespace benchline {

/// Makes paths within the checkout relative to it, so that they don't depend on where it is. Other runs and
/// folders outside a checkout are left as they are.
void make_paths_relative(Run& run);

/// Marks the lines that changed since `base`, or if that is empty since the revision's base or parent,
/// provided that git has both. `commit_is_named` says that the user gave the commit, so it may not be the one
/// checked out.
void look_up_changed_lines(Run& run, const Revision& revision, const Line& base, bool commit_is_named);

}  // namespace benchline
