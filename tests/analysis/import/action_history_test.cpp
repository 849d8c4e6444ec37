#include "analysis/import/action_history.hpp"

#include "../formats/reading.hpp"
#include "analysis/import/imported_names.hpp"

namespace benchline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string data_js(std::string_view tool, std::string_view benches) {
  return fmt::format(
      "window.BENCHMARK_DATA = {{\"entries\": {{\"Suite\": [\n"
      R"({{"commit": {{"id": "abc"}}, "date": 1000, "tool": "{}", "benches": [{}]}}]}}}})",
      tool, benches);
}

std::vector<Benchmark> imported(std::string_view tool, std::string_view benches) {
  return read_action_history(data_js(tool, benches)).at(0).measurement.benchmarks;
}

std::string history_refusal(std::string_view text) {
  try {
    (void)read_action_history(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

TEST(ActionHistory, GoogleBenchmarksRepetitionsAndAggregatesBecomeSamples) {
  const auto benchmarks = imported("googlecpp", R"(
    {"name": "a", "value": 1, "unit": "us/iter", "extra": "iterations: 9\ncpu: 0.5 us\nthreads: 1"},
    {"name": "a", "value": 3, "unit": "us/iter", "extra": "iterations: 9\ncpu: 1.5 us\nthreads: 1"},
    {"name": "a_mean", "value": 2, "unit": "us/iter", "extra": "iterations: 2"},
    {"name": "a_stddev", "value": 1.4, "unit": "us/iter", "extra": "iterations: 2"},
    {"name": "b_mean", "value": 5, "unit": "ns/iter", "extra": "iterations: 2"},
    {"name": "b_stddev", "value": 1, "unit": "ns/iter", "extra": "iterations: 2"},
    {"name": "b_BigO", "unit": "ns/iter", "extra": "iterations: undefined\ncpu: undefined ns"},
    {"name": "b_RMS", "unit": "undefined/iter"},
    {"name": "c", "value": 0, "unit": "ns/iter", "extra": "iterations: 0\ncpu: 0 ns"})");
  ASSERT_EQ(benchmarks.size(), 3);
  EXPECT_THAT(benchmarks[0].find("time")->samples, ElementsAre(1000, 3000));
  EXPECT_THAT(benchmarks[0].find("cpu_time")->samples, ElementsAre(500, 1500));
  EXPECT_EQ(benchmarks[1].metrics.at(0).summary.mean, 5);
  EXPECT_EQ(benchmarks[1].metrics.at(0).summary.stddev, 1);
  EXPECT_EQ(benchmarks[2].status, Status::failed);
}

TEST(ActionHistory, PytestsRatesBecomeTimes) {
  EXPECT_EQ(imported("pytest", R"({"name": "t.py::a", "value": 4, "unit": "iter/sec", "range": "stddev: 0.5",
                                   "extra": "mean: 250 msec\nrounds: 7"})"),
            benchmarks_in(R"({"machine_info": {}, "benchmarks": [
                                {"fullname": "t.py::a", "stats": {"mean": 0.25, "stddev": 0.5, "rounds": 7}}]})"));
}

TEST(ActionHistory, GivesWhatTheReadersGiveForGoCargoAndJmh) {
  EXPECT_EQ(imported("go", R"j(
    {"name": "BenchmarkA (p)", "value": 5, "unit": "ns/op\t 16 B/op", "extra": "9 times\n4 procs"},
    {"name": "BenchmarkA (p) - ns/op", "value": 5, "unit": "ns/op", "extra": "9 times\n4 procs"},
    {"name": "BenchmarkA (p) - B/op", "value": 16, "unit": "B/op", "extra": "9 times\n4 procs"})j"),
            benchmarks_in("pkg: p\nBenchmarkA-4 9 5 ns/op 16 B/op\n"));
  EXPECT_EQ(imported("cargo", R"({"name": "a", "value": 5, "unit": "ns/iter", "range": "± 2"})"),
            benchmarks_in("test a ... bench: 5 ns/iter (+/- 2)\n"));
  EXPECT_EQ(
      imported("jmh",
               R"j({"name": "a.b ( {\"n\":\"8\"} )", "value": 5, "unit": "ops/ms", "extra": "threads: 2"})j"),
      benchmarks_in(R"([{"benchmark": "a.b", "mode": "thrpt", "threads": 2, "params": {"n": "8"},
                               "primaryMetric": {"score": 5, "scoreUnit": "ops/ms"}}])"));
}

TEST(ActionHistory, AFinalSemicolonIsOptionalAndDamageIsAnError) {
  const std::string text = data_js("cargo", R"({"name": "a", "value": 5, "unit": "ns/iter"})");
  EXPECT_EQ(read_action_history(text + ";\n").at(0).measurement, read_action_history(text).at(0).measurement);
  EXPECT_THAT(history_refusal(text.substr(0, text.size() - 1)), HasSubstr("cut off at line 2"));
  EXPECT_THAT(history_refusal(replaced(text, "\"date\"", "\n<<<<<<< HEAD\n\"date\"")), HasSubstr("line 3"));
  EXPECT_THAT(history_refusal(replaced(text, "\"id\"", "\"di\"")), HasSubstr("at line 2"));
  EXPECT_THAT(history_refusal("window.BENCHMARK_DATA = {\"entries\": {}}"), HasSubstr("no results"));
}

TEST(ImportedNames, AreCompletedOnlyWhereOneNameFits) {
  const auto run =
      benchline::Run{{.benchmarks = {{"p::A"}, {"p::B"}, {"q::B"}, {"C [avgt]"}, {"D"}, {"p::D"}}}};
  EXPECT_EQ(complete_names({"A", "B", "C", "D", "E"}, run), (Renames{{"A", "p::A"}, {"C", "C [avgt]"}}));
}

}  // namespace
}  // namespace benchline
