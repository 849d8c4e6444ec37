// Tries the detector on a recorded history: each run plays a pull request against the runs before it, and the
// run after it plays the re-run. Slow-downs are injected into both.
#pragma once

#include <array>
#include <vector>

#include "analysis/history/costs.hpp"
#include "analysis/history/detector.hpp"

namespace benchline {

/// Which benchmarks are slowed: one, 30% at random, 30% that are adjacent, or all.
enum class Injection { one, scattered, adjacent, all };
template <>
inline constexpr auto kNames<Injection> = std::array{"one", "scattered", "adjacent", "all"};

}  // namespace benchline

namespace benchline::history {

inline constexpr std::array kInjections{Injection::one, Injection::scattered, Injection::adjacent,
                                        Injection::all};
inline constexpr std::array kInjectedSlowdowns{0.05, 0.10, 0.20, 0.50};

/// A benchmark is scored once it has this many runs before it, and this many after it for hindsight.
inline constexpr size_t kWarmUpRuns = 20;
inline constexpr size_t kHindsightRuns = 4;

struct Tally {
  size_t hits = 0;
  size_t trials = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    ++trials;
  }
  [[nodiscard]] double rate() const { return trials == 0 ? 0 : static_cast<double>(hits) / trials; }
};

struct BenchmarkReplay {
  Tally suspected;  ///< In unchanged runs, as is the next.
  Tally alarmed;
  float detectable = kAbsent;  ///< The median over the runs, in log units.
};

/// "Alarmed" and "caught" mean `regressed`: overwhelming at once, or suspect and then confirmed.
struct Replay {
  Tally alarmed;  ///< Of unchanged runs. Where a lasting slow-down starts, that benchmark is left out.
  Tally alarmed_at_once;
  Tally rerun;       ///< Unchanged runs that had a suspect.
  Tally real_steps;  ///< Lasting slow-downs of 20% or more that were caught.
  /// By injection and size. One is caught if any benchmark that it slowed is flagged.
  std::array<std::array<Tally, kInjectedSlowdowns.size()>, kInjections.size()> caught;
  std::vector<BenchmarkReplay> benchmarks;
};

struct ReplayOptions {
  Thresholds thresholds;
  size_t window = kWindow;     ///< Less shows how a short history does.
  size_t others_in_suite = 0;  ///< Benchmarks of other shards.
};

/// `bars` is as for the Detector. The same input always gives the same result.
[[nodiscard]] Replay replay(CostTable table, const Costs& bars, const ReplayOptions& options = {});

}  // namespace benchline::history
