// Kinds of machine favour different benchmarks. Runs with a like pattern show what to expect of one another.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/history/costs.hpp"
#include "analysis/history/decomposition.hpp"

namespace benchline::history {

struct Likeness {
  Costs residuals;
  float shift = 0;
};

class SimilarRuns {
 public:
  /// Takes the rows' CPU models from `table`, and the rest from `parts`, which is its decomposition.
  SimilarRuns(CostTable table, Decomposition parts);

  [[nodiscard]] const Decomposition& parts() const { return parts_; }

  /// What the runs most like this one had. It stands at `position` in the table, or just past its end; the
  /// run at that position is not consulted, so a past run is missed by as much as a new one would be.
  [[nodiscard]] Likeness expect(const Costs& residuals, float shift, std::string_view cpu,
                                size_t position) const;

 private:
  [[nodiscard]] float total_gap(const Costs& a, const Costs& b) const;

  Decomposition parts_;
  std::vector<std::string> cpus_;
  Costs precisions_;  ///< 1 / scatter, for each benchmark.
  float mean_precision_ = 0;
};

}  // namespace benchline::history
