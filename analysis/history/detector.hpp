// Decides which benchmarks of a head stand out from main's history, and whether re-runs bear that out.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/history/costs.hpp"
#include "analysis/history/noise_model.hpp"

namespace benchline::history {

/// With fewer runs, nothing can be learnt of a benchmark's noise.
inline constexpr size_t kFewestRuns = 5;

/// In deviations, for a suite of 25 benchmarks. docs/history.md has the rates that they give.
struct Thresholds {
  float suspect = 4.75F;
  float confirm = 3.5F;  ///< What the re-runs, and the run that raised the suspicion, must reach.
  float overwhelming = 20;
};

enum class Certainty { none, suspected, overwhelming, confirmed };

struct Finding {
  bool judged = false;  ///< False if the history or the head has too little of this benchmark.
  Certainty certainty = Certainty::none;
  bool whole_suite = false;  ///< It is flagged only because everything moved.
  bool cleared = false;      ///< It stood out as worse once, and a re-run disagreed.
  bool inherited = false;    ///< It would stand out as worse, had main's latest runs not shown the same.
  int odd_base = 0;          ///< +1 if the base stands out as worse, -1 as better: a spike, or a young step.
  float size = 0;            ///< In log units. Leaves out the machine's shift, unless everything moved.
  float noise = 0;           ///< The standard deviation of `size`.
  float detectable = 0;      ///< The worsening of this benchmark alone that is flagged half of the time.
  float detectable_in_all = kAbsent;  ///< The same for a worsening of every benchmark.

  [[nodiscard]] bool alarms() const { return certainty != Certainty::none && size > 0; }
  [[nodiscard]] bool is_regression() const { return alarms() && certainty != Certainty::suspected; }
};

/// Not for use by several threads at once.
class Detector {
 public:
  /// `main` ends with the base. `bars` has the smallest worsening that matters
  /// for each benchmark, in log units. `suite_size` counts all benchmarks that could raise an alarm.
  Detector(CostTable main, Costs bars, size_t suite_size, Thresholds thresholds = {});

  /// `head` has one row for each independent measurement, oldest first. A re-run may leave benchmarks out.
  [[nodiscard]] std::vector<Finding> judge(CostTable head);

  /// The model among main's that stands for `cpu`: itself, or any where either side names none.
  [[nodiscard]] std::optional<std::string> known_cpu(const std::string& cpu) const;

 private:
  [[nodiscard]] std::vector<Deviation> deviations_of(CostTable head);
  [[nodiscard]] Costs scores(const Deviation& deviation, int direction) const;
  [[nodiscard]] float overwhelming_score(const Deviation& deviation) const;
  void test_benchmarks(std::span<const Deviation> deviations, int direction,
                       std::vector<Finding>& findings) const;
  void test_whole(std::span<const Deviation> deviations, int direction, std::vector<Finding>& findings) const;

  std::vector<size_t> known_;  ///< The benchmarks of which main has enough runs.
  std::vector<CostRow> main_;  ///< Of those alone, as the models are.
  Costs bars_;
  Thresholds thresholds_;
  float strictness_;
  std::map<std::string, NoiseModel> models_;  ///< By CPU, learnt when first needed.
};

}  // namespace benchline::history
