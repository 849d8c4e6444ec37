#include "analysis/render/outline.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/stats/descriptive.hpp"

namespace benchline {
namespace {

/// Shortest first. A pytest name, "dir/file.py::test", can lose its folder or its file; a Go name,
/// "host/dir/package::BenchmarkX", likewise.
std::array<std::string_view, 3> labels_for(std::string_view name) {
  const size_t scope_end = name.find("::");
  if (scope_end == std::string_view::npos) return {name, name, name};
  const std::string_view scope = name.substr(0, scope_end);
  const std::string_view rest = name.substr(scope_end + 2);
  const bool is_path =
      scope.ends_with(".py") || (rest.starts_with("Benchmark") && scope.find('/') != std::string_view::npos);
  if (!is_path) return {name, name, name};
  return {rest, name.substr(scope.rfind('/') + 1), name};
}

void shorten_labels(std::vector<Entry>& entries) {
  std::unordered_map<std::string_view, int> uses;
  for (const Entry& entry : entries) {
    std::string_view previous;
    for (const std::string_view label : labels_for(entry.label)) {
      if (label != std::exchange(previous, label)) ++uses[label];
    }
  }
  for (Entry& entry : entries) {
    const auto labels = labels_for(entry.label);
    entry.label =
        *std::find_if(labels.begin(), labels.end() - 1, [&](auto label) { return uses[label] == 1; });
  }
}

const Row* decisive_row(std::span<const Row> rows) {
  // The first of the worst, so that wall time speaks for the metrics that merely follow it.
  const Row& worst = *std::ranges::min_element(rows, {}, &Row::verdict);
  return (matters(worst) || worst.verdict == Verdict::muted) && worst.verdict != Verdict::missing
             ? &worst
             : &rows.front();
}

}  // namespace

bool Entry::worth_showing(const Row& row) const {
  return row.metric != kCpuTime ||
         (row.verdict != headline().verdict && (matters(row) || matters(headline())));
}

Outline::Outline(const SuiteReport& suite) {
  for (auto first = suite.rows.begin(); first != suite.rows.end();) {
    const auto last =
        std::find_if(first, suite.rows.end(), [&](const Row& row) { return row.name != first->name; });
    entries_.push_back(
        {.label = first->name, .rows = {first, last}, .decisive = decisive_row({first, last})});
    first = last;
  }
  shorten_labels(entries_);
}

std::vector<const Entry*> Outline::by_urgency() const {
  std::vector<const Entry*> sorted;
  sorted.reserve(entries_.size());
  for (const Entry& entry : entries_) sorted.push_back(&entry);
  std::ranges::stable_sort(sorted, [](auto* a, auto* b) { return more_urgent(*a->decisive, *b->decisive); });
  return sorted;
}

size_t Outline::count(Verdict verdict) const {
  return std::ranges::count(entries_, verdict, [](const Entry& entry) { return entry.decisive->verdict; });
}

std::string Outline::sensitivity() const {
  std::vector<double> percents;
  for (const Entry& entry : entries_) {
    const Row& row = *entry.decisive;
    if (row.verdict == Verdict::unchanged && row.detectable) percents.push_back(*row.detectable * 100);
  }
  if (percents.empty()) return "";
  const std::string typical = fmt::format("{:.0f}%", stats::median(percents));
  const std::string worst = fmt::format("{:.0f}%", std::ranges::max(percents));
  return fmt::format("Among the unchanged, a worsening of {} would have been seen{}.", typical,
                     typical == worst ? "" : fmt::format(" in half, and of {} in all", worst));
}

}  // namespace benchline
