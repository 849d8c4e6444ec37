#include "analysis/history/replay.hpp"

#include <gtest/gtest.h>

#include "simulation.hpp"

namespace benchline::history {
namespace {

TEST(Replay, ScoresEachRunAfterTheWarmUpAndLeavesRealStepsOut) {
  Simulation suite{.benchmarks = 8, .machine_noise = 0.01F};
  std::vector<CostRow> table = suite.runs(25);
  suite.slow(2, 1, 0.4F);
  suite.extend(table, 9);
  const Replay result = replay(table, suite.bars());
  EXPECT_EQ(result.alarmed.trials, table.size() - kWarmUpRuns - kHindsightRuns);
  EXPECT_EQ(result.alarmed.hits, 0);
  EXPECT_EQ(result.real_steps.hits, 1);
  const auto& one = result.caught[static_cast<size_t>(Injection::one)];
  EXPECT_LT(one.front().rate(), one.back().rate());
  EXPECT_GT(one.back().rate(), 0.9);
}

TEST(Replay, ABlipOfTwoRunsIsAFalseAlarm) {
  Simulation suite{.benchmarks = 8};
  std::vector<CostRow> table = suite.runs(30);
  table[22].costs[5] += 0.3F;
  table[23].costs[5] += 0.3F;
  const Replay result = replay(table, suite.bars());
  EXPECT_EQ(result.alarmed.hits, 1);
  EXPECT_EQ(result.benchmarks[5].alarmed.hits, 1);
}

TEST(Replay, OfTooShortAHistoryHasNoTrials) {
  Simulation suite;
  EXPECT_EQ(replay(suite.runs(kWarmUpRuns + kHindsightRuns), suite.bars()).alarmed.trials, 0);
}

}  // namespace
}  // namespace benchline::history
