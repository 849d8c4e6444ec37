#include "analysis/coverage/coverage.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <tuple>

namespace benchline {
namespace {

LineSet union_of(std::span<const FileCoverage> entries, LineSet FileCoverage::*lines) {
  std::vector<LineRange> ranges;
  for (const FileCoverage& entry : entries) {
    ranges.insert(ranges.end(), (entry.*lines).ranges().begin(), (entry.*lines).ranges().end());
  }
  return LineSet(std::move(ranges));
}

FileCoverage merge_entries(std::span<const FileCoverage> entries) {
  FileCoverage file{.path = entries.front().path,
                    .covered = union_of(entries, &FileCoverage::covered),
                    .changed = union_of(entries, &FileCoverage::changed)};
  file.missed = union_of(entries, &FileCoverage::missed).without(file.covered);
  file.counts = {file.covered.size() + file.missed.size(), file.covered.size()};
  if (file.counts.lines > 0) return file;
  // Bare counts can't be united; the best of them is a lower bound.
  for (const FileCoverage& entry : entries) {
    file.counts = {std::max(file.counts.lines, entry.counts.lines),
                   std::max(file.counts.hits, entry.counts.hits)};
  }
  return file;
}

// The folder that holds all the files, with its slash. They are in order, so the first and last decide.
size_t common_folder_length(const Coverage& coverage) {
  if (coverage.files.empty()) return 0;
  const std::string& first = coverage.files.front().path;
  const std::string_view common(first.begin(), std::ranges::mismatch(first, coverage.files.back().path).in1);
  return common.rfind('/') + 1;
}

// Two checkouts in different folders have no absolute path in common.
bool have_different_roots(const Coverage& base, const Coverage& head) {
  const auto is_absolute = [](const FileCoverage& file) {
    return file.path.starts_with('/') || file.path.find(":/") == 1;
  };
  const auto is_in_base = [&](const FileCoverage& file) {
    return std::ranges::binary_search(base.files, file.path, {}, &FileCoverage::path);
  };
  return (std::ranges::all_of(base.files, is_absolute) || std::ranges::all_of(head.files, is_absolute)) &&
         std::ranges::none_of(head.files, is_in_base);
}

auto badness(const FileChange& file) {
  const int64_t new_misses =
      file.head.value_or(LineCounts()).misses() - file.base.value_or(LineCounts()).misses();
  return std::tuple(file.patch.misses(), new_misses > 0, std::abs(new_misses));
}

CoverageTotals totals_of(const Coverage& coverage) { return {std::ssize(coverage.files), coverage.total()}; }

}  // namespace

LineCounts& LineCounts::operator+=(const LineCounts& more) {
  lines += more.lines;
  hits += more.hits;
  return *this;
}

LineCounts Coverage::total() const {
  LineCounts sum;
  for (const FileCoverage& file : files) sum += file.counts;
  return sum;
}

Coverage merge_files(Coverage coverage) {
  std::ranges::sort(coverage.files, {}, &FileCoverage::path);
  Coverage merged{.knows_changes = coverage.knows_changes};
  for (auto first = coverage.files.begin(); first != coverage.files.end();) {
    const auto last =
        std::ranges::upper_bound(first, coverage.files.end(), first->path, {}, &FileCoverage::path);
    if (FileCoverage file = merge_entries({first, last}); file.counts.lines > 0)
      merged.files.push_back(std::move(file));
    first = last;
  }
  return merged;
}

CoverageReport compare_coverage(const std::optional<Coverage>& base, const Coverage& head) {
  CoverageReport report{.head = totals_of(head)};
  if (head.knows_changes) report.patch.emplace();
  const bool drop_roots = base && have_different_roots(*base, head);

  std::map<std::string_view, FileChange> by_path;
  if (base) {
    report.base = totals_of(*base);
    const size_t root = drop_roots ? common_folder_length(*base) : 0;
    for (const FileCoverage& file : base->files) {
      by_path[std::string_view(file.path).substr(root)] = {.path = file.path, .base = file.counts};
    }
  }
  const size_t root = drop_roots ? common_folder_length(head) : 0;
  for (const FileCoverage& file : head.files) {
    FileChange& change = by_path[std::string_view(file.path).substr(root)];
    change.path = file.path;
    change.head = file.counts;
    change.patch_misses = file.missed.within(file.changed);
    const int64_t hits = file.covered.within(file.changed).size();
    change.patch = {hits + change.patch_misses.size(), hits};
    if (report.patch) *report.patch += change.patch;
  }

  for (auto& [path, change] : by_path) {
    if (change.base != change.head || change.patch.lines > 0) report.files.push_back(std::move(change));
  }
  std::ranges::stable_sort(report.files, std::greater(), badness);
  return report;
}

}  // namespace benchline
