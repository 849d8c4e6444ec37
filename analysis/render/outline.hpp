// A suite's rows as people read them, a benchmark at a time. The terminal table and the comment share it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/report.hpp"

namespace benchline {

struct Entry {
  std::string_view label;  ///< The name, shortened where that leaves it unique.
  std::span<const Row> rows;
  const Row* decisive = nullptr;  ///< The row that gives the benchmark its verdict.

  [[nodiscard]] const Row& headline() const { return rows.front(); }
  /// Whether a row beside the headline adds anything: CPU time mostly repeats wall time.
  [[nodiscard]] bool worth_showing(const Row& row) const;
};

/// Points into the suite that it was made from.
class Outline {
 public:
  explicit Outline(const SuiteReport& suite);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] std::vector<const Entry*> by_urgency() const;
  [[nodiscard]] size_t count(Verdict verdict) const;
  /// How small a change the unchanged rows would have shown, as a sentence; empty if that is unknown.
  [[nodiscard]] std::string sensitivity() const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace benchline
