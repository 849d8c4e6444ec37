// Which lines of which files a test run reached, and how that moved.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/coverage/line_set.hpp"

namespace benchline {

struct LineCounts {
  int64_t lines = 0;  ///< Those that can run.
  int64_t hits = 0;   ///< Those that did.

  [[nodiscard]] int64_t misses() const { return lines - hits; }
  /// Needs at least one line.
  [[nodiscard]] double percent() const {
    return 100.0 * static_cast<double>(hits) / static_cast<double>(lines);
  }
  LineCounts& operator+=(const LineCounts& more);

  bool operator==(const LineCounts&) const = default;
};

struct FileCoverage {
  std::string path;
  LineCounts counts;
  LineSet covered;  ///< This and the next are empty where the tool gave only counts.
  LineSet missed;
  LineSet changed;  ///< Since the base.

  bool operator==(const FileCoverage&) const = default;
};

struct Coverage {
  std::vector<FileCoverage> files;
  bool knows_changes = false;  ///< Whether the files' changed lines were looked up.

  [[nodiscard]] LineCounts total() const;

  bool operator==(const Coverage&) const = default;
};

/// One entry for each file that has lines, in order of path. A line counts as hit if any entry hit it.
[[nodiscard]] Coverage merge_files(Coverage coverage);

struct CoverageTotals {
  int64_t files = 0;
  LineCounts counts;

  bool operator==(const CoverageTotals&) const = default;
};

struct FileChange {
  std::string path;
  std::optional<LineCounts> base;  ///< Each side is empty if it lacks the file.
  std::optional<LineCounts> head;
  LineCounts patch;  ///< Of the changed lines.
  LineSet patch_misses;

  bool operator==(const FileChange&) const = default;
};

struct CoverageReport {
  std::optional<CoverageTotals> base;
  CoverageTotals head;
  std::optional<LineCounts> patch;  ///< Empty if the changed lines are unknown.
  std::vector<FileChange> files;    ///< Those that moved or were changed, worst first. Without a base, all.

  bool operator==(const CoverageReport&) const = default;
};

/// Both sides must have been through `merge_files`.
[[nodiscard]] CoverageReport compare_coverage(const std::optional<Coverage>& base, const Coverage& head);

}  // namespace benchline
