#include <gmock/gmock.h>

#include "analysis/history/change_log.hpp"
#include "bot/rerun/suspects.hpp"
#include "bot/store/local_store.hpp"
#include "support/noisy_suite.hpp"

namespace benchline::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class WithHistory : public testing::Test {
 protected:
  /// Judges new runs of the suite against the tip of main.
  SuiteReport judge(int runs = 1) {
    ReportRequest request{.project = "demo", .base = {suite.tip()}, .policy = policy};
    while (runs-- > 0) request.run.push_back(suite.measure());
    return store.report(request).suites.at(0);
  }

  SuiteReport stored(const std::string& commit) {
    return store.report({.project = "demo", .revision = {.line = {commit}}, .policy = policy}).suites.at(0);
  }

  SuiteReport propose(int pr, const std::string& commit) {
    store.submit(
        {.project = "demo", .revision = {.line = {commit, suite.tip()}, .pr = pr}, .run = {suite.measure()}});
    return stored(commit);
  }

  Report accept(int pr, const std::string& pattern = "*") {
    return store.accept({.subject = {.project = "demo", .revision = {.pr = pr}},
                         .pattern = pattern,
                         .by = "ann",
                         .reason = "safer"});
  }

  history::ChangeLog changes() { return history::find_changes(store.records({.project = "demo"}).at(0), {}); }

  LocalStore store{":memory:"};
  NoisySuite suite;
  std::string policy;
};

TEST_F(WithHistory, TakesOverFromTheFifthRunAndSaysHowLittleItHas) {
  suite.push(store, 4);
  EXPECT_EQ(judge().method, Method::direct);
  EXPECT_THAT(judge().notes, Contains(HasSubstr("have 5 runs; they have 4")));
  suite.push(store);
  EXPECT_EQ(judge().method, Method::history);
  EXPECT_THAT(judge().notes, Contains(HasSubstr("only 5 runs")));
}

TEST_F(WithHistory, ARerunOfTheSameCommitIsMoreEvidence) {
  suite.push(store, 30);
  EXPECT_EQ(judge().verdict, Verdict::unchanged);
  suite.factors["b2"] = 1.12;
  EXPECT_THAT(propose(1, "p").notes, Contains(HasSubstr("To confirm it")));
  EXPECT_EQ(stored("p").verdict, Verdict::suspect);
  EXPECT_EQ(row_named(propose(1, "p"), "b2").verdict, Verdict::regressed);
}

TEST_F(WithHistory, LateRepeatedRebasedOutAndProposedRunsDoNoHarm) {
  suite.push(store, 20);
  const ReportRequest request{.project = "demo", .base = {"m20"}, .run = {suite.measure()}};
  const Report before = store.report(request);
  suite.factors["b1"] = 3;
  store.submit({.project = "demo", .revision = {.line = {"gone", "m18"}}, .run = {suite.measure()}});
  store.submit({.project = "demo", .revision = {.line = {"m20"}, .pr = 3}, .run = {suite.measure()}});
  suite.push(store, 5);
  EXPECT_EQ(store.report(request), before);

  suite.factors["b1"] = 1;
  for (int repeat = 0; repeat < 70; ++repeat) {
    store.submit({.project = "demo", .revision = {.line = {"m3"}}, .run = {suite.measure()}});
  }
  EXPECT_THAT(store.report(request).suites.at(0).notes, Contains(HasSubstr("only 20 runs")));
}

TEST_F(WithHistory, CrossesTheGapsThatShallowCheckoutsLeave) {
  for (int push = 0; push < 8; ++push) {
    const std::string number = std::to_string(push);
    store.submit({.project = "demo",
                  .revision = {.line = {"tip" + number, "unmeasured" + number}},
                  .run = {suite.measure()}});
  }
  const Report report = store.report({.project = "demo", .base = {"tip6"}, .run = {suite.measure()}});
  EXPECT_THAT(report.suites.at(0).notes, Contains(HasSubstr("only 7 runs")));
}

TEST_F(WithHistory, AnUnknownCpuModelIsNeverGreenOrRedButExactMetricsStillCount) {
  suite.cpu = "small";
  suite.allocations = 100;
  suite.push(store, 10);
  suite.cpu = "large";
  suite.factors["b1"] = 2;
  EXPECT_EQ(judge(2).verdict, Verdict::inconclusive);
  EXPECT_THAT(judge().notes, Contains(HasSubstr("(large)")));
  suite.allocations = 110;
  EXPECT_EQ(judge().verdict, Verdict::regressed);
}

TEST_F(WithHistory, ASlowdownOfEverythingIsNamed) {
  suite.push(store, 30);
  for (auto& [name, factor] : suite.factors) factor = 1.25;
  const SuiteReport report = judge(2);
  EXPECT_EQ(std::ranges::count(report.rows, Verdict::regressed, &Row::verdict), 8);
  EXPECT_THAT(report.notes, Contains(HasSubstr("The suite as a whole is 2")));
  suite.push(store);
  EXPECT_EQ(judge(2).verdict, Verdict::unchanged);
}

TEST_F(WithHistory, ABenchmarkTooNoisyToShowHalfAsMuchAgainSaysSo) {
  for (int run = 0; run < 30; ++run) {
    suite.factors["b3"] = 1 + (run * 7 % 10) * (run % 3) * 0.2;
    suite.push(store);
  }
  const SuiteReport report = judge();
  EXPECT_EQ(row_named(report, "b3").verdict, Verdict::inconclusive);
  EXPECT_THAT(report.notes, Contains(HasSubstr("1 benchmark is too noisy")));
}

TEST_F(WithHistory, ExactMetricsNeedNoRerunEvenFromZero) {
  suite.allocations = 0;
  suite.push(store, 3);
  suite.allocations = 1;
  EXPECT_EQ(row_named(judge(), "b0", "allocations").verdict, Verdict::regressed);
  suite.allocations = 1000;
  suite.push(store, 3);
  suite.allocations = 1001;
  EXPECT_THAT(row_named(judge(), "b0", "allocations").note, HasSubstr("less than the 3%"));
  policy = "min_exact_change_percent = 0";
  EXPECT_EQ(judge().verdict, Verdict::regressed);
  suite.allocations = 1000;
  EXPECT_EQ(judge().verdict, Verdict::unchanged);
  EXPECT_EQ(changes().points.at(0).bad, "m4");
}

TEST_F(WithHistory, ACountThatHasFlickeredNeedsARerunForAChangeOfThatSize) {
  for (int run = 0; run < 30; ++run) {
    suite.allocations = run == 10 ? 4 : 3;
    suite.push(store);
  }
  suite.allocations = 4;
  EXPECT_EQ(judge().verdict, Verdict::suspect);
  EXPECT_EQ(judge(2).verdict, Verdict::regressed);
  suite.allocations = 9;
  EXPECT_EQ(judge().verdict, Verdict::regressed);
  suite.allocations = 2;
  suite.push(store);
  suite.allocations = 3;
  EXPECT_EQ(row_named(judge(2), "b0", "allocations").verdict, Verdict::inconclusive);
}

TEST_F(WithHistory, ACountThatDependsOnTheCpuIsHeldAgainstItsOwnModel) {
  const auto move_to = [&](bool rare) {
    suite.cpu = rare ? "rare" : "usual";
    suite.allocations = rare ? 1100 : 1000;
  };
  for (int run = 0; run < 45; ++run) {
    move_to(run == 10 || run == 30);
    suite.push(store);
  }
  move_to(true);
  EXPECT_EQ(row_named(judge(2), "b0", "allocations").verdict, Verdict::unchanged);
}

TEST_F(WithHistory, OneUnitOfARoundedTimeIsNoChange) {
  const auto run_of = [](double time) { return benchline::Run{{.benchmarks = {timed("tiny", {time})}}}; };
  for (int run = 1; run <= 20; ++run) {
    store.submit({.project = "demo",
                  .revision = {.line = {std::to_string(run), std::to_string(run - 1)}},
                  .run = run_of(6)});
  }
  const auto verdict_of = [&](double time) {
    return store.report({.project = "demo", .base = {"20"}, .run = run_of(time)}).verdict();
  };
  EXPECT_EQ(verdict_of(7), Verdict::unchanged);
  EXPECT_EQ(verdict_of(8), Verdict::regressed);
}

TEST_F(WithHistory, UndoingAGainTooYoungToBeSureOfIsNotCalledUnchanged) {
  suite.push(store, 40);
  for (const Verdict expected : {Verdict::inconclusive, Verdict::inconclusive, Verdict::regressed}) {
    suite.factors["b2"] = 0.8;
    suite.push(store);
    suite.factors["b2"] = 1;
    EXPECT_EQ(row_named(judge(2), "b2").verdict, expected);
  }
}

TEST_F(WithHistory, AYoungStepIsNotCalledNoise) {
  suite.push(store, 30);
  suite.factors["b2"] = 3;
  suite.push(store);
  const SuiteReport report = judge();
  EXPECT_THAT(row_named(report, "b2").note, HasSubstr("the base stands out"));
  EXPECT_THAT(report.notes, testing::Not(Contains(HasSubstr("too noisy"))));
}

TEST_F(WithHistory, ANewBenchmarkIsNotSuspectedOfWhatTheMachinesDo) {
  const auto measure_on = [&](double machine, bool with_new) {
    for (auto& [name, factor] : suite.factors) factor = machine;
    Measurement measurement = suite.measure();
    if (with_new) measurement.benchmarks.push_back(timed("new", {500 * machine}));
    return benchline::Run{measurement};
  };
  for (int run = 1; run <= 30; ++run) {
    store.submit({.project = "demo",
                  .revision = {.line = {std::to_string(run), std::to_string(run - 1)}},
                  .run = measure_on(1 + 0.3 * (run % 2), run == 30)});
  }
  const auto verdict_on = [&](double machine) {
    const Report report = store.report({.project = "demo", .base = {"30"}, .run = measure_on(machine, true)});
    return row_named(report.suites.at(0), "new").verdict;
  };
  EXPECT_EQ(verdict_on(1.3), Verdict::inconclusive);
  EXPECT_EQ(verdict_on(1.7), Verdict::suspect);
}

TEST_F(WithHistory, ASuiteWhoseBenchmarksAreAllNewSaysThatItHasOnlyTheBase) {
  suite.push(store, 10);
  const auto run_of = [](double time) { return benchline::Run{{.benchmarks = {timed("renamed", {time})}}}; };
  store.submit({.project = "demo", .revision = {.line = {"m11", "m10"}}, .run = run_of(100.1)});
  EXPECT_THAT(store.report({.project = "demo", .base = {"m11"}, .run = run_of(100.2)}).suites.at(0).notes,
              testing::ElementsAre(HasSubstr("against the base alone")));
}

TEST_F(WithHistory, AnAcceptanceHoldsForItsPullRequestUpToItsSize) {
  suite.push(store, 30);
  suite.factors["b2"] = 1.5;
  EXPECT_EQ(propose(1, "first").verdict, Verdict::regressed);
  EXPECT_THROW(accept(1, "b3"), InputError);
  EXPECT_EQ(accept(1).verdict(), Verdict::unchanged);
  EXPECT_THAT(row_named(propose(1, "second"), "b2").note,
              testing::ContainsRegex("ann accepted up to [45].%: safer"));
  EXPECT_EQ(propose(2, "other").verdict, Verdict::regressed);
  suite.factors["b2"] = 1.7;
  EXPECT_EQ(propose(1, "third").verdict, Verdict::regressed);
}

TEST_F(WithHistory, AnAcceptedChangeThatIsSquashedOntoMainStartsANewBaselineAndIsSpent) {
  suite.push(store, 30);
  suite.factors["b2"] = 1.5;
  propose(1, "proposed");
  accept(1);
  suite.factors["b2"] = 1;
  suite.push(store, 2);
  suite.factors["b2"] = 1.5;
  suite.push(store);
  EXPECT_EQ(row_named(stored("m33"), "b2").verdict, Verdict::accepted);
  EXPECT_EQ(judge().verdict, Verdict::unchanged);
  suite.factors["b2"] = 1.5 * 1.12;
  EXPECT_EQ(judge(2).verdict, Verdict::regressed);
  suite.factors["b2"] = 1.5;
  suite.push(store, 3);
  EXPECT_EQ(changes().points.at(0).moves.at(0).acceptance->by, "ann");
  suite.factors["b2"] = 1.5 * 1.5;
  suite.push(store);
  EXPECT_EQ(stored(suite.tip()).verdict, Verdict::regressed);
}

TEST_F(WithHistory, MutedRowsStayVisibleAndDecideNothing) {
  suite.push(store, 10);
  suite.factors["b2"] = 3;
  policy = "[[mute]]\nmatch = 'b2*'\nreason = 'uses the network'";
  const SuiteReport report = judge(2);
  EXPECT_EQ(report.verdict, Verdict::unchanged);
  EXPECT_EQ(row_named(report, "b2").verdict, Verdict::muted);
  EXPECT_EQ(row_named(report, "b2").note, "would be regressed; uses the network");
  policy += "\nmetric = 'cpu_time'";
  EXPECT_EQ(judge(2).verdict, Verdict::regressed);
}

TEST_F(WithHistory, ADriftBudgetCatchesWhatNoSingleCommitShows) {
  suite.push(store, 10);
  for (int run = 0; run < 70; ++run) {
    suite.factors["b4"] *= 1.002;
    suite.push(store);
  }
  EXPECT_EQ(judge(2).verdict, Verdict::unchanged);
  policy = "[[drift]]\nsince = 'm10'";
  EXPECT_EQ(judge().verdict, Verdict::unchanged);
  policy += "\nmax_percent = 5";
  const SuiteReport report = judge();
  EXPECT_EQ(std::ranges::count(report.rows, Verdict::regressed, &Row::verdict), 1);
  EXPECT_NEAR(*row_named(report, "b4").drifts.at(0).change, 0.14, 0.03);
  EXPECT_THAT(row_named(report, "b4").note,
              testing::ContainsRegex("here, .1.% since m10, over the budget of 5%"));
  policy = "[[drift]]\nsince = 'v9'\nmax_percent = 5";
  EXPECT_THAT(judge().notes, Contains(HasSubstr("Drift since v9 is not checked")));
}

TEST_F(WithHistory, NeitherAnOddMachineNorAStepAtThePinIsDrift) {
  suite.push(store, 12);
  suite.factors["b4"] = 1.3;
  suite.push(store, 12);
  const auto usual = suite.factors;
  for (auto& [name, factor] : suite.factors) factor *= name == "b1" ? 0.5 : 0.75;
  suite.push(store);
  suite.factors = usual;
  suite.push(store, 30);
  policy = "[[drift]]\nsince = 'm13'\nmax_percent = 5\n[[drift]]\nsince = 'm25'\nmax_percent = 5";
  EXPECT_EQ(judge().verdict, Verdict::unchanged);
  policy = "[[drift]]\nsince = 'm12'\nmax_percent = 5";
  EXPECT_EQ(judge().verdict, Verdict::regressed);
  suite.factors["b4"] = 1;
  EXPECT_EQ(judge(2).verdict, Verdict::improved);
}

TEST_F(WithHistory, ChangePointsFollowAncestryAsRunsArrive) {
  suite.push(store, 15);
  store.submit({.project = "demo", .revision = {.line = {"m17", "m16", "m15"}}, .run = {suite.measure()}});
  EXPECT_TRUE(changes().points.empty());
  suite.factors = {{"b1", 1.2}, {"b2", 1.3}};
  for (const Line& line : {Line{"m21", "m20"}, {"m19", "m18", "m17"}, {"m20", "m19"}}) {
    store.submit({.project = "demo", .revision = {.line = line}, .run = {suite.measure()}});
  }
  const history::ChangePoint point = changes().points.at(0);
  EXPECT_EQ(point.good, "m17");
  EXPECT_EQ(point.bad, "m19");
  ASSERT_EQ(point.moves.size(), 2);
  EXPECT_NEAR(point.moves[0].after / point.moves[0].before, 1.3, 0.04);

  store.submit({.project = "demo", .revision = {.line = {"m18"}}, .run = {suite.measure()}});
  EXPECT_EQ(changes().points.at(0).bad, "m18");
}

TEST(Rerun, IsNotAskedForWhereASlowMachineWouldOnlyAgreeWithItself) {
  SuiteReport suite{.method = Method::history,
                    .rows = {{.name = "a", .head = 1, .verdict = Verdict::suspect}}};
  EXPECT_THAT(suspects_in(suite), testing::IsEmpty());
  suite.rows.push_back({.name = "b", .head = 1, .verdict = Verdict::unchanged});
  EXPECT_THAT(suspects_in(suite), testing::ElementsAre("a"));
}

}  // namespace
}  // namespace benchline::test
