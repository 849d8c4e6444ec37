// Finds out which commit each of a heap of old result files belongs to.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "bot/archive/ancestry.hpp"

namespace benchline::archive {

struct OldFile {
  std::filesystem::path path;
  std::filesystem::path label;  ///< The part of the path that may name the commit.
  std::string date;             ///< As the harness wrote it; may be empty.
};

struct OldRun {
  std::string commit;
  bool uncommitted = false;
  std::vector<std::filesystem::path> files;
};

/// One run for each commit, oldest first: by git if it knows them all, else by the files' dates if all have
/// one, else by their paths, with numbers in order of size.
///
/// A file's commit is the one it states, or else a hash or tag in its name or a folder's. Throws InputError
/// if there is none.
[[nodiscard]] std::vector<OldRun> arrange_by_commit(std::vector<OldFile> files, const Ancestry& ancestry);

}  // namespace benchline::archive
