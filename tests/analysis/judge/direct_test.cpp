#include <random>

#include <gmock/gmock.h>

#include "analysis/judge/judge.hpp"
#include "support/samples.hpp"

namespace benchline::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// Fifty benchmarks near 100 ns times `drift`, with 1% of noise between runs; the first is `factor` as slow.
Measurement noisy_run(unsigned seed, double drift = 1, double factor = 1) {
  std::mt19937 random(seed);
  Times times;
  for (int i = 0; i < 50; ++i) {
    times.emplace_back(std::to_string(i), 100 * drift * std::lognormal_distribution(0.0, 0.01)(random));
  }
  times[0].second *= factor;
  return measurement_of(times);
}

SuiteReport judge_runs(benchline::Run base, benchline::Run head) {
  return judge({.head = std::move(head), .base = std::move(base)}, {});
}

TEST(Direct, OneRunASideIsSuspectAtMostHoweverManyRepetitions) {
  Measurement head = noisy_run(2);
  head.benchmarks[0] = timed("0", std::vector(1000, 5000.0));
  const SuiteReport suite = judge_runs({noisy_run(1)}, {head});
  EXPECT_EQ(suite.verdict, Verdict::suspect);
  EXPECT_EQ(std::ranges::count_if(suite.rows, matters), 1);
  EXPECT_THAT(suite.notes, Contains(HasSubstr("benchline ab")));
}

TEST(Direct, ScatteredRepetitionsRaiseTheBar) {
  Measurement head = noisy_run(2);
  head.benchmarks[0] = timed("0", {119, 120, 121});
  head.benchmarks[1] = timed("1", {90, 120, 150});
  head.benchmarks[2] = timed("2", {113, 120, 127});
  const SuiteReport suite = judge_runs({noisy_run(1)}, {head});
  EXPECT_EQ(suite.rows[0].verdict, Verdict::suspect);
  EXPECT_EQ(suite.rows[1].verdict, Verdict::inconclusive);
  EXPECT_EQ(suite.rows[2].verdict, Verdict::unchanged);
  EXPECT_GT(suite.rows[2].detectable, 0.2);
}

TEST(Direct, AFewStalledRoundsDoNotHideADoubledMedian) {
  Measurement head = noisy_run(2);
  head.benchmarks[0].metrics = {{"time",
                                 "ns",
                                 Better::lower,
                                 {},
                                 {.mean = 260, .median = 200, .min = 195, .stddev = 3000, .count = 5000}}};
  EXPECT_EQ(judge_runs({noisy_run(1)}, {head}).rows[0].verdict, Verdict::suspect);
}

TEST(Direct, TheDriftOfTheWholeSuiteIsAllowedFor) {
  EXPECT_EQ(judge_runs({noisy_run(1)}, {noisy_run(2, 1.07)}).verdict, Verdict::unchanged);
  const SuiteReport suite = judge_runs({noisy_run(1)}, {noisy_run(2, 1.07, 1.3)});
  EXPECT_EQ(suite.rows[0].verdict, Verdict::suspect);
  EXPECT_EQ(std::ranges::count_if(suite.rows, matters), 1);
}

TEST(Direct, ASlowDownOfEverythingIsNotHidden) {
  const SuiteReport suite = judge_runs({noisy_run(1)}, {noisy_run(2, 2)});
  EXPECT_EQ(suite.verdict, Verdict::suspect);
  EXPECT_THAT(suite.notes, Contains(HasSubstr("The suite as a whole is")));
}

TEST(Direct, ABenchmarkThatStoodStillWhileTheRestGotFasterIsNotBlamed) {
  EXPECT_EQ(judge_runs({noisy_run(1)}, {noisy_run(2, 0.5, 2)}).rows[0].verdict, Verdict::unchanged);
}

TEST(Direct, ARerunConfirmsOrDismisses) {
  const auto verdict = [](double first, double second) {
    return judge_runs({noisy_run(1)}, {noisy_run(2, 1, first), noisy_run(3, 1, second)}).rows[0].verdict;
  };
  EXPECT_EQ(verdict(1.5, 1.5), Verdict::regressed);
  EXPECT_EQ(verdict(0.5, 0.5), Verdict::improved);
  EXPECT_EQ(verdict(2, 1), Verdict::inconclusive);
}

TEST(Direct, ALoneBenchmarkIsNotConfirmedAtASizeThatTheMachineCouldExplain) {
  const auto verdict = [](double time) {
    return judge_runs({measurement_of({{"a", 100}})},
                      {measurement_of({{"a", time}}), measurement_of({{"a", time + 1}})})
        .verdict;
  };
  EXPECT_EQ(verdict(114), Verdict::suspect);
  EXPECT_EQ(verdict(130), Verdict::regressed);
}

TEST(Direct, UnlikeBuildTypesAreNeverGreen) {
  Measurement base = noisy_run(1);
  Measurement head = noisy_run(2);
  base.context.build_type = "Release";
  head.context.build_type = "release";
  EXPECT_EQ(judge_runs({base}, {head}).verdict, Verdict::unchanged);
  head.context.build_type = "debug";
  EXPECT_EQ(judge_runs({base}, {head}).verdict, Verdict::inconclusive);
}

TEST(LineUp, RowsThatOnlyOneSideMeasuredStayVisible) {
  const Benchmark broken{"broken", Status::failed, "boom"};
  const Benchmark always_broken{"always broken", Status::failed, "boom"};
  const Measurement base{
      .benchmarks = {timed("gone", {1}), timed("broken", {1}), always_broken, timed("gpu", {1})}};
  Measurement head{.benchmarks = {timed("new", {1}), always_broken, {"gpu", Status::skipped, "none"}}};
  const SuiteReport suite = judge_runs({base}, {head});
  EXPECT_EQ(row_named(suite, "new").verdict, Verdict::added);
  EXPECT_EQ(row_named(suite, "gone").verdict, Verdict::missing);
  EXPECT_EQ(row_named(suite, "gone").head, std::nullopt);
  EXPECT_EQ(row_named(suite, "gpu").verdict, Verdict::skipped);
  EXPECT_EQ(row_named(suite, "always broken").verdict, Verdict::failed);
  EXPECT_EQ(suite.verdict, Verdict::inconclusive);

  head.benchmarks.push_back(broken);
  EXPECT_EQ(judge_runs({base}, {head}).verdict, Verdict::failed);
}

TEST(LineUp, DirectionAndUnitDecideWhatIsJudged) {
  const auto row = [](const Metric& base, const Metric& head, const Policy& policy = {}) {
    const auto run = [](const Metric& metric) {
      return benchline::Run{{.benchmarks = {{.name = "a", .metrics = {metric}}}}};
    };
    return judge({.head = run(head), .base = run(base)}, {policy, 0.05}).rows.at(0);
  };
  EXPECT_EQ(row({"rate", "B/s", Better::higher, {2}}, {"rate", "B/s", Better::higher, {1}}).verdict,
            Verdict::regressed);
  EXPECT_EQ(row({"size", "B", Better::lower, {1}}, {"size", "cycles", Better::lower, {9}}).change(),
            std::nullopt);
  const Metric one{"hits", "", Better::unknown, {1}};
  const Metric two{"hits", "", Better::unknown, {2}};
  EXPECT_EQ(row(one, two).verdict, Verdict::inconclusive);
  EXPECT_EQ(row(one, two, parse_policy("[[metric]]\nname = 'hits'\nbetter = 'higher'")).verdict,
            Verdict::improved);
}

TEST(Threshold, CountsMeansPastFivePercentInOperationsPerSecond) {
  const Measurement base = measurement_of({{"under", 100}, {"over", 100}, {"faster", 100}, {"skewed", 100}});
  Measurement head = measurement_of({{"under", 105.2}, {"over", 105.3}, {"faster", 95.2}});
  head.benchmarks.push_back(timed("skewed", {100, 100, 400}));
  const SuiteReport suite = judge({.head = {head}, .base = {base}}, {.threshold = 0.05});
  EXPECT_EQ(row_named(suite, "under").verdict, Verdict::unchanged);
  EXPECT_EQ(row_named(suite, "over").verdict, Verdict::regressed);
  EXPECT_EQ(row_named(suite, "faster").verdict, Verdict::improved);
  EXPECT_EQ(row_named(suite, "skewed").head, 200);
}

}  // namespace
}  // namespace benchline::test
