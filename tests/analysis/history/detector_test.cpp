#include "analysis/history/detector.hpp"

#include <gmock/gmock.h>

#include "simulation.hpp"

namespace benchline::history {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

struct DetectorTest : testing::Test {
  Simulation suite;
  std::vector<CostRow> main = suite.runs(40);
  std::vector<Finding> findings;

  // The benchmarks that are flagged as worse.
  std::vector<size_t> alarms(const std::vector<CostRow>& head) {
    findings = Detector(main, suite.bars(), suite.benchmarks).judge(head);
    std::vector<size_t> flagged;
    for (size_t b = 0; b < findings.size(); ++b) {
      if (findings[b].alarms()) flagged.push_back(b);
    }
    return flagged;
  }
};

TEST_F(DetectorTest, UnchangedCodeOnAnotherMachineRaisesNothing) {
  Detector detector(main, suite.bars(), suite.benchmarks);
  for (int trial = 0; trial < 50; ++trial) {
    for (const Finding& finding : detector.judge(suite.runs(2))) ASSERT_FALSE(finding.is_regression());
  }
}

TEST_F(DetectorTest, OneRunSuspectsAndARerunConfirms) {
  suite.slow(3, 1, 0.12F);
  EXPECT_THAT(alarms(suite.runs(1)), ElementsAre(3));
  EXPECT_EQ(findings[3].certainty, Certainty::suspected);
  EXPECT_THAT(alarms(suite.runs(2)), ElementsAre(3));
  EXPECT_EQ(findings[3].certainty, Certainty::confirmed);
  EXPECT_NEAR(findings[3].size, 0.12, 0.03);
  EXPECT_NEAR(findings[0].detectable, 0.06, 0.02);
}

TEST_F(DetectorTest, ARerunClearsASpikeAndAThirdRunBreaksTheTie) {
  std::vector<CostRow> head = suite.runs(2);
  head[0].costs[3] += 0.9F;
  EXPECT_THAT(alarms(head), IsEmpty());
  EXPECT_TRUE(findings[3].cleared);
  head.push_back(head[0]);
  EXPECT_THAT(alarms(head), ElementsAre(3));
}

TEST_F(DetectorTest, OneRunIsOverwhelmingOnlyWhereNothingHasSpiked) {
  suite.slow(3, 1, 0.7F);
  alarms(suite.runs(1));
  EXPECT_EQ(findings[3].certainty, Certainty::overwhelming);
  main[20].costs[9] += 0.5F;
  alarms(suite.runs(1));
  EXPECT_EQ(findings[3].certainty, Certainty::suspected);
}

TEST_F(DetectorTest, AGroupIsFoundBelowTheBarForOne) {
  suite.slow(0, 7, 0.05F);
  EXPECT_GE(alarms(suite.runs(2)).size(), 3);
  EXPECT_GT(findings[10].detectable, 0.05);
}

TEST_F(DetectorTest, AnImprovementIsNoAlarm) {
  suite.slow(3, 1, -0.2F);
  EXPECT_THAT(alarms(suite.runs(2)), IsEmpty());
  EXPECT_EQ(findings[3].certainty, Certainty::confirmed);
}

TEST_F(DetectorTest, ASlowdownOfEverythingIsReportedAsThat) {
  suite.slow(0, suite.benchmarks, 0.4F);
  EXPECT_THAT(alarms(suite.runs(2)), SizeIs(suite.benchmarks));
  EXPECT_TRUE(findings[0].whole_suite);
  EXPECT_EQ(findings[0].certainty, Certainty::confirmed);
}

TEST_F(DetectorTest, WhatStandsStillWhileMostSpeedsUpIsNotBlamed) {
  suite.slow(0, 18, -0.4F);
  EXPECT_THAT(alarms(suite.runs(2)), IsEmpty());
  EXPECT_EQ(findings[20].certainty, Certainty::none);
}

TEST_F(DetectorTest, OnlyTheSlowerMajorityIsFlagged) {
  suite.slow(0, 18, 0.4F);
  EXPECT_THAT(alarms(suite.runs(2)), SizeIs(18));
  EXPECT_EQ(findings[20].certainty, Certainty::none);
}

TEST_F(DetectorTest, AStepOnMainIsNotBlamedOnTheNextPullRequests) {
  for (const size_t moved : {1, 8, 14, 24}) {
    suite = {};
    main = suite.runs(30);
    suite.slow(0, moved, 0.5F);
    for (int age = 1; age <= 7; ++age) {
      suite.extend(main, 1);
      EXPECT_THAT(alarms(suite.runs(1)), IsEmpty()) << moved << " moved, " << age << " runs ago";
    }
    suite.slow(0, 1, 0.2F);
    EXPECT_THAT(alarms(suite.runs(2)), ElementsAre(0)) << moved << " moved";
  }
}

TEST_F(DetectorTest, RunsFromBeforeASuiteWideGainDoNotExcuseUndoingIt) {
  for (const float undone : {0.7F, 0.35F}) {
    suite = {};
    main = suite.runs(25);
    suite.slow(0, suite.benchmarks, -0.7F);
    suite.extend(main, 25);
    suite.slow(0, suite.benchmarks, undone);
    EXPECT_THAT(alarms(suite.runs(2)), SizeIs(suite.benchmarks));
    EXPECT_NEAR(findings[0].size, undone, 0.1);
  }
}

TEST_F(DetectorTest, MendingPartOfASuiteWideSlowdownIsNoAlarm) {
  suite.slow(0, suite.benchmarks, 1);
  suite.extend(main, 20);
  suite.slow(0, suite.benchmarks, -0.6F);
  EXPECT_THAT(alarms(suite.runs(2)), IsEmpty());
  EXPECT_EQ(findings[0].certainty, Certainty::confirmed);
}

TEST_F(DetectorTest, TheSuiteWideSlowdownThatIsSaidToShowDoesHalfOfTheTime) {
  suite = {.machine_noise = 0.15F};
  main = suite.runs(60);
  alarms(suite.runs(1));
  suite.slow(0, suite.benchmarks, findings[0].detectable_in_all);
  int found = 0;
  for (int trial = 0; trial < 100; ++trial) found += alarms(suite.runs(1)).empty() ? 0 : 1;
  EXPECT_NEAR(found, 50, 20);
}

TEST_F(DetectorTest, BenchmarksWithoutAHistoryDoNotMakeASuiteOfOneLookLarge) {
  for (CostRow& row : std::span(main).first(38)) std::fill(row.costs.begin() + 1, row.costs.end(), kAbsent);
  suite.slow(0, 1, 0.5F);
  EXPECT_THAT(alarms(suite.runs(2)), ElementsAre(0));
  EXPECT_FALSE(findings[0].whole_suite);
}

TEST_F(DetectorTest, RunsFromWhenABenchmarkWasAloneDoNotHideItsNoise) {
  suite = {.noise = 0.04F};
  main = suite.runs(60);
  for (CostRow& row : std::span(main).first(50)) std::fill(row.costs.begin() + 1, row.costs.end(), kAbsent);
  alarms(suite.runs(1));
  EXPECT_GT(findings[0].noise, suite.noise);
}

TEST_F(DetectorTest, ARerunOfJustTheSuspectConfirmsIt) {
  suite.slow(3, 1, 0.12F);
  std::vector<CostRow> head = suite.runs(1);
  head.push_back({.costs = Costs(suite.benchmarks, kAbsent)});
  head[1].costs[3] = head[0].costs[3] + 0.01F;
  alarms(head);
  EXPECT_EQ(findings[3].certainty, Certainty::confirmed);
  head[1].costs[3] -= 0.12F;
  EXPECT_THAT(alarms(head), IsEmpty());
}

TEST_F(DetectorTest, CpuModelsAreKeptApartButShareTheirSteps) {
  main.clear();
  for (int run = 0; run < 40; ++run) main.push_back(suite.run(run % 4 == 0 ? "old" : "new"));
  suite.slow(5, 1, 0.3F);
  for (int run = 0; run < 4; ++run) main.push_back(suite.run("new"));
  EXPECT_THAT(alarms({suite.run("old")}), IsEmpty());
  suite.slow(3, 1, 0.15F);
  EXPECT_THAT(alarms({suite.run("old"), suite.run("new")}), ElementsAre(3));
  EXPECT_EQ(findings[3].certainty, Certainty::confirmed);
  alarms({suite.run("never seen")});
  EXPECT_FALSE(findings[3].judged);
}

TEST_F(DetectorTest, AShortHistorySeesLessAndAShorterOneNothing) {
  const std::vector<CostRow> head = suite.runs(1);
  alarms(head);
  const float with_many = findings[0].detectable;
  main.resize(kFewestRuns);
  alarms(head);
  EXPECT_GT(findings[0].detectable, 1.3 * with_many);
  main[2].costs[0] = kAbsent;
  alarms(head);
  EXPECT_FALSE(findings[0].judged);
  EXPECT_TRUE(findings[1].judged);
}

TEST_F(DetectorTest, ASuiteOfOneIsJudgedByItsOwnNoise) {
  suite = {.benchmarks = 1, .machine_noise = 0.01F};
  main = suite.runs(40);
  EXPECT_THAT(alarms(suite.runs(2)), IsEmpty());
  suite.slow(0, 1, 0.15F);
  EXPECT_THAT(alarms(suite.runs(2)), ElementsAre(0));
}

TEST_F(DetectorTest, AChangeBelowItsBarIsLetThrough) {
  suite = {.noise = 0, .machine_noise = 0};
  main = suite.runs(40);
  suite.slow(0, 1, 0.028F);
  suite.slow(1, 1, 0.04F);
  EXPECT_THAT(alarms(suite.runs(2)), ElementsAre(1));
}

}  // namespace
}  // namespace benchline::history
