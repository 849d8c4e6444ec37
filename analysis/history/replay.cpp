#include "analysis/history/replay.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace benchline::history {
namespace {

using Indices = std::vector<size_t>;

/// The size of the lasting slow-down that starts at `now`, else 0. It looks ahead, so it can't be fooled as
/// the detector can: the next four values are over 3% above the last ten, nine in ten pairs of them agree,
/// and the series crosses the midpoint exactly here.
float lasting_slowdown(const Costs& values, size_t now) {
  const Costs before(values.begin() + now - 10, values.begin() + now);
  const Costs after(values.begin() + now + 1, values.begin() + now + 1 + kHindsightRuns);
  size_t agreeing = 0;
  for (const float later : after) {
    agreeing += std::ranges::count_if(before, [later](float earlier) { return later > earlier; });
  }
  const float size = median(after) - median(before);
  const float midpoint = median(before) + size / 2;
  const bool lasting = 10 * agreeing >= 9 * before.size() * after.size() && size > std::log(1.03F);
  return lasting && values[now] > midpoint && before.back() <= midpoint ? size : 0;
}

/// By run and benchmark; absent for what is not scored.
std::vector<Costs> hindsight(CostTable table, size_t benchmarks) {
  std::vector<Costs> slowdowns(table.size(), Costs(benchmarks, kAbsent));
  for (size_t b = 0; b < benchmarks; ++b) {
    Costs values;
    Indices runs;
    for (size_t run = 0; run < table.size(); ++run) {
      if (!present(table[run].costs[b])) continue;
      values.push_back(table[run].costs[b]);
      runs.push_back(run);
    }
    for (size_t i = kWarmUpRuns; i + kHindsightRuns < values.size(); ++i) {
      slowdowns[runs[i]][b] = lasting_slowdown(values, i);
    }
  }
  return slowdowns;
}

/// One run as a pull request. It holds only the benchmarks of that run, as a report would.
class Trial {
 public:
  Trial(CostTable table, size_t run, const Costs& slowdowns, const Costs& bars, const ReplayOptions& options)
      : columns_(measured_in(table[run])),
        rows_(narrow(table.first(run + 2).last(std::min(run, options.window) + 2))),
        slowdowns_(narrow(slowdowns)),
        detector_(CostTable(rows_).first(rows_.size() - 2), narrow(bars),
                  columns_.size() + options.others_in_suite, options.thresholds),
        random_(run) {
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (slowdowns_[i] == 0) unchanged_.push_back(i);
    }
  }

  void score(Replay& replay, std::vector<Costs>& detectable) {
    if (unchanged_.empty()) return;
    score_as_recorded(replay, detectable);
    using enum Injection;
    for (const Injection injection : {one, one, one, scattered, adjacent, all}) {
      const Indices slowed = draw(injection);
      for (size_t size = 0; size < kInjectedSlowdowns.size(); ++size) {
        const std::vector<Finding> findings = play(slowed, kInjectedSlowdowns[size]).last;
        const auto caught = [&](size_t i) { return slowdowns_[i] == 0 && findings[i].is_regression(); };
        replay.caught[static_cast<size_t>(injection)][size].add(std::ranges::any_of(slowed, caught));
      }
    }
  }

 private:
  struct Outcome {
    std::vector<Finding> first;
    std::vector<Finding> last;  ///< After the re-run, if the first called for one.
    bool rerun = false;
  };

  static Indices measured_in(const CostRow& row) {
    Indices columns;
    for (size_t b = 0; b < row.costs.size(); ++b) {
      if (present(row.costs[b])) columns.push_back(b);
    }
    return columns;
  }

  [[nodiscard]] Costs narrow(const Costs& costs) const {
    Costs narrowed(columns_.size());
    std::ranges::transform(columns_, narrowed.begin(), [&](size_t b) { return costs[b]; });
    return narrowed;
  }

  [[nodiscard]] std::vector<CostRow> narrow(CostTable table) const {
    std::vector<CostRow> rows;
    for (const CostRow& row : table) rows.push_back({narrow(row.costs), row.cpu});
    return rows;
  }

  Indices draw(Injection injection) {
    if (injection == Injection::one) return {unchanged_[random_() % unchanged_.size()]};
    Indices slowed(columns_.size());
    std::iota(slowed.begin(), slowed.end(), 0);
    if (injection == Injection::all) return slowed;
    if (injection == Injection::scattered) std::ranges::shuffle(slowed, random_);
    std::ranges::rotate(slowed, slowed.begin() + random_() % slowed.size());
    slowed.resize(std::max(1L, std::lrint(0.3 * slowed.size())));
    return slowed;
  }

  Outcome play(const Indices& slowed, double slowdown) {
    std::vector<CostRow> head(rows_.end() - 2, rows_.end());
    for (CostRow& row : head) {
      for (const size_t i : slowed) row.costs[i] += static_cast<float>(std::log1p(slowdown));
    }
    Outcome outcome{.first = detector_.judge(CostTable(head).first(1))};
    outcome.rerun = std::ranges::any_of(outcome.first, is_suspect);
    outcome.last = outcome.rerun ? detector_.judge(head) : outcome.first;
    return outcome;
  }

  static bool is_suspect(const Finding& finding) { return finding.alarms() && !finding.is_regression(); }

  void score_as_recorded(Replay& replay, std::vector<Costs>& detectable) {
    const auto [first, last, rerun] = play({}, 0);
    bool suspected = false;
    bool at_once = false;
    bool alarmed = false;
    for (const size_t i : unchanged_) {
      // A verdict that the re-run takes back has been seen all the same.
      const bool alarm = first[i].is_regression() || last[i].is_regression();
      suspected |= is_suspect(first[i]);
      at_once |= first[i].is_regression();
      alarmed |= alarm;
      replay.benchmarks[columns_[i]].suspected.add(is_suspect(first[i]));
      replay.benchmarks[columns_[i]].alarmed.add(alarm);
      if (first[i].judged) detectable[columns_[i]].push_back(first[i].detectable);
    }
    replay.rerun.add(suspected);
    replay.alarmed_at_once.add(at_once);
    replay.alarmed.add(alarmed);
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (slowdowns_[i] >= std::log(1.2F)) replay.real_steps.add(last[i].is_regression());
    }
  }

  Indices columns_;
  std::vector<CostRow> rows_;  ///< Main, the pull request, and its re-run.
  Costs slowdowns_;
  Detector detector_;
  std::mt19937 random_;
  Indices unchanged_;
};

}  // namespace

Replay replay(CostTable table, const Costs& bars, const ReplayOptions& options) {
  Replay result{.benchmarks = std::vector<BenchmarkReplay>(bars.size())};
  const std::vector<Costs> slowdowns = hindsight(table, bars.size());
  std::vector<Costs> detectable(bars.size());
  for (size_t run = 0; run < table.size(); ++run) {
    // A run counts if it has five benchmarks to score, or all of a smaller suite.
    const size_t scored = std::ranges::count_if(slowdowns[run], present);
    if (scored == 0 || scored < std::min<size_t>(5, bars.size())) continue;
    Trial(table, run, slowdowns[run], bars, options).score(result, detectable);
  }
  for (size_t b = 0; b < bars.size(); ++b) result.benchmarks[b].detectable = median(detectable[b]);
  return result;
}

}  // namespace benchline::history
