#include "analysis/history/change_points.hpp"

#include <gmock/gmock.h>

#include "simulation.hpp"

namespace benchline::history {
namespace {

std::vector<StepGroup> groups_in(CostTable table) {
  std::vector<BenchmarkStep> steps;
  const std::vector<Trend> trends = find_trends(table);
  for (size_t b = 0; b < trends.size(); ++b) {
    for (const Step& step : trends[b].levels.steps) {
      if (std::abs(step.size) > 0.03) steps.push_back({b, step});
    }
  }
  return group_steps(steps);
}

TEST(Levels, IgnoreSpikesAndGapsAndFindAShortExcursion) {
  Costs series = Simulation{.benchmarks = 300, .machine_noise = 0}.run().costs;
  for (size_t i = 0; i < series.size(); ++i) series[i] += (i >= 200 && i < 206 ? 0.2F : 0) - 0.1F * i;
  series[50] += 3;
  series[51] += 3;
  series[199] = kAbsent;
  const Levels levels = find_levels(series, 7);
  ASSERT_EQ(levels.steps.size(), 2);
  EXPECT_EQ(levels.steps[0].last_old, 198);
  EXPECT_EQ(levels.steps[0].first_new, 200);
  EXPECT_NEAR(levels.steps[1].size, -0.2, 0.02);
  EXPECT_NEAR(levels.level[199], 5, 0.01);
}

TEST(Levels, OfTooFewValuesAreFlatOrAbsent) {
  EXPECT_THAT(find_levels(Costs{1, kAbsent, 3}, 7).level, testing::ElementsAre(2, 2, 2));
  EXPECT_FALSE(present(find_levels(Costs{kAbsent}, 7).level[0]));
}

TEST(Levels, ASmallStepHasARangeThatHoldsIt) {
  Costs series = Simulation{.benchmarks = 200, .noise = 0.05F, .machine_noise = 0}.run().costs;
  for (size_t i = 0; i < series.size(); ++i) series[i] += (i >= 100 ? 0.07F : 0) - 0.1F * i;
  const std::vector<Step> steps = find_levels(series, 7).steps;
  ASSERT_EQ(steps.size(), 1);
  EXPECT_LT(steps[0].last_old, 100);
  EXPECT_GE(steps[0].first_new, 100);
  EXPECT_GT(steps[0].first_new - steps[0].last_old, 2);
}

TEST(ChangePoints, BenchmarksThatMoveTogetherAreOneGroup) {
  Simulation suite;
  std::vector<CostRow> table = suite.runs(30);
  suite.slow(2, 4, 0.1F);
  suite.extend(table, 30);
  suite.slow(9, 1, -0.2F);
  suite.extend(table, 30);
  const std::vector<StepGroup> groups = groups_in(table);
  ASSERT_EQ(groups.size(), 2);
  EXPECT_EQ(groups[0].steps.size(), 4);
  EXPECT_EQ(groups[0].last_old, 29);
  EXPECT_EQ(groups[0].first_new, 30);
  ASSERT_EQ(groups[1].steps.size(), 1);
  EXPECT_EQ(groups[1].steps[0].benchmark, 9);
  EXPECT_NEAR(groups[1].steps[0].step.size, -0.2, 0.02);
}

TEST(ChangePoints, AStepOfEverythingIsFound) {
  Simulation suite;
  std::vector<CostRow> table = suite.runs(30);
  suite.slow(0, suite.benchmarks, 0.3F);
  suite.extend(table, 30);
  const std::vector<StepGroup> groups = groups_in(table);
  ASSERT_EQ(groups.size(), 1);
  EXPECT_EQ(groups[0].steps.size(), suite.benchmarks);
}

TEST(ChangePoints, AMoveToAnotherCpuModelIsNone) {
  Simulation suite{.machine_noise = 0.01F};
  std::vector<CostRow> table(60);
  for (size_t run = 0; run < table.size(); ++run) table[run] = suite.run(run / 15 % 2 == 0 ? "new" : "old");
  EXPECT_THAT(groups_in(table), testing::IsEmpty());
}

TEST(ChangePoints, AStepShowsThroughKindsOfMachineThatNobodyNamed) {
  Simulation suite;
  std::vector<CostRow> table;
  for (int run = 0; run < 120; ++run) {
    if (run == 60) suite.slow(1, 1, 0.08F);
    table.push_back({suite.run(suite.random() % 3 == 0 ? "old" : "new").costs});
  }
  const std::vector<StepGroup> groups = groups_in(table);
  ASSERT_EQ(groups.size(), 1);
  EXPECT_EQ(groups[0].steps[0].step.at, 60);
}

}  // namespace
}  // namespace benchline::history
