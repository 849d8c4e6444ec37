#include "reading.hpp"

namespace benchline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Jmh, ParametersModesAndThreadsTellBenchmarksApart) {
  const std::string text = R"([
    {"benchmark": "a.B.c", "mode": "thrpt", "threads": 1, "params": {"size": "8", "kind": "x"},
     "primaryMetric": {"score": 2, "scoreError": "NaN", "scoreUnit": "ops/ms", "rawData": [[1, 2], [3]]},
     "secondaryMetrics": {"·gc.alloc.rate": {"score": 5, "scoreUnit": "MB/sec"},
                          "gc.alloc.rate.norm": {"score": 24, "scoreUnit": "B/op"}}},
    {"benchmark": "a.B.c", "mode": "sample", "threads": 4,
     "primaryMetric": {"score": 2, "scoreUnit": "us/op", "rawDataHistogram": [[[[1, 3], [5, 1]], [[4, 1]]]]}}])";
  const std::string first = "a.B.c(kind=x, size=8)";
  EXPECT_THAT(names_in(text), ElementsAre(first, "a.B.c [sample, 4 threads]"));
  EXPECT_THAT(metric_in(text, first, "ops_per_second").samples, ElementsAre(1000, 2000, 3000));
  EXPECT_EQ(metric_in(text, first, "gc.alloc.rate").better, Better::unknown);
  EXPECT_EQ(metric_in(text, first, "gc.alloc.rate.norm").better, Better::lower);
  EXPECT_THAT(metric_in(text, "a.B.c [sample, 4 threads]").samples, ElementsAre(2000, 4000));
}

TEST(BenchmarkDotNet, JobsTellBenchmarksApartWithoutTheirGeneratedIds) {
  const std::string text =
      R"j({"HostEnvironmentInfo": {"ProcessorName": "Some CPU", "Configuration": "RELEASE"},
    "Benchmarks": [
      {"DisplayInfo": "T.M: DefaultJob [N=1]", "FullName": "N.T.M(N: 1)", "Statistics": {"OriginalValues": [1, 2]},
       "Memory": {"TotalOperations": 8, "BytesAllocatedPerOperation": 24}},
      {"DisplayInfo": "T.M: Job-QXZPTD(Runtime=.NET 8.0) [N=1]", "FullName": "N.T.M(N: 1)", "Statistics": {"Mean": 3}},
      {"DisplayInfo": "T.'a: b': Short(Jit=RyuJit)", "Type": "T", "MethodTitle": "'a: b'", "Method": "M",
       "Namespace": null, "Statistics": null}]})j";
  EXPECT_THAT(names_in(text),
              ElementsAre("N.T.M(N: 1)", "N.T.M(N: 1) [Runtime=.NET 8.0]", "T.M [Short(Jit=RyuJit)]"));
  EXPECT_EQ(names_in(replaced(text, "QXZPTD", "ABCDEF")), names_in(text));
  EXPECT_EQ(read_results(text).at(0).context, (Context{"Some CPU", "release"}));
  EXPECT_THAT(metric_in(text, "N.T.M(N: 1)").samples, ElementsAre(1, 2));
  EXPECT_EQ(metric_in(text, "N.T.M(N: 1)", "allocated").estimate(), 24);
}

TEST(Nanobench, EpochsAreSamplesPerUnitOfTheBatch) {
  const std::string text = R"j({"results": [
    {"title": "sort", "name": "a", "batch": 4, "complexityN": 16, "median(elapsed)": 8, "median(instructions)": 40,
     "measurements": [{"elapsed": 8, "instructions": 40}, {"elapsed": 4, "instructions": 40}]},
    {"title": "benchmark", "name": "a", "batch": 1, "complexityN": -1, "median(elapsed)": 1, "median(instructions)": 0,
     "medianAbsolutePercentError(instructions)": -nan, "measurements": [{"elapsed": 1, "instructions": 0}]}]})j";
  EXPECT_THAT(metric_in(text, "sort::a [n=16, batch=4]").samples, ElementsAre(2e9, 1e9));
  EXPECT_THAT(metric_in(text, "sort::a [n=16, batch=4]", "instructions").samples, ElementsAre(10, 10));
  EXPECT_EQ(benchmark_in(text, "a").metrics.size(), 1);
}

TEST(Hyperfine, ReadsRunsAndFailsACommandThatFailed) {
  const std::string text = fixture("hyperfine-1.20.json");
  EXPECT_EQ(metric_in(text, "true [program=true]").samples.size(), 3);
  EXPECT_EQ(metric_in(text, "true [program=true]", "memory").unit, "B");
  EXPECT_EQ(benchmark_in(text, "false [program=false]").message, "exit status 1");
}

TEST(Hyperfine, ReadsVersionTwo) {
  const std::string text =
      R"({"schema_version": 2, "results": [{"command": "./a", "name": "start", "measurements": [
    {"time_wall_clock": {"value": 1, "unit": "second"}, "instructions": {"value": 7}, "exit_code": 0},
    {"time_wall_clock": {"value": 2, "unit": "second"}, "instructions": {"value": 7}, "exit_code": 0}]}]})";
  EXPECT_THAT(metric_in(text, "start").samples, ElementsAre(1e9, 2e9));
  EXPECT_EQ(metric_in(text, "start", "instructions").better, Better::lower);
}

TEST(BencherMetricFormat, KnowsTheUnitsOfBuiltInMeasuresOnly) {
  const std::string text =
      R"({"z": {"Hits": {"value": 1}, "latency": {"value": 10, "lower_value": 8, "upper_value": 14}},
                               "a": {"Build Time": {"value": 2}}})";
  EXPECT_THAT(names_in(text), ElementsAre("z", "a"));
  EXPECT_EQ(benchmark_in(text, "z").metrics.at(0).summary, (Summary{.mean = 10, .stddev = 3}));
  EXPECT_EQ(metric_in(text, "z", "Hits").better, Better::unknown);
  EXPECT_EQ(metric_in(text, "a", "build-time").estimate(), 2e9);
  EXPECT_THAT(refusal_of(replaced(text, "\"value\": 2", "\"valu\": 2")), HasSubstr("\"Build Time\" of a"));
}

TEST(BencherMetricFormat, VersionOneHasABenchmarkForEachParameterSet) {
  EXPECT_THAT(names_in(R"({"a": [{"parameters": {"n": 1}, "measures": {"latency": {"value": 1}}},
                                 {"parameters": {"n": 2}, "measures": {"latency": {"median": 2}}}]})"),
              ElementsAre("a [n=1]", "a [n=2]"));
}

TEST(ActionCustomJson, ARangeIsTheSpreadHoweverItIsWritten) {
  for (const std::string range : {"0.5", R"("0.5")", R"("± 0.5")", R"("+/- 25%")", R"("±500 us")"}) {
    const std::string text = R"([{"name": "a", "unit": "ms", "value": 2, "range": )" + range + "}]";
    EXPECT_EQ(metric_in(text, "a").summary, (Summary{.mean = 2e6, .stddev = 5e5})) << range;
  }
  EXPECT_THAT(metric_in(R"([{"name": "a", "unit": "ms", "value": "2", "range": "1-3"}])", "a").samples,
              ElementsAre(2e6));
}

TEST(ActionCustomJson, AnEntryWithoutAValueIsRefusedWithItsPlace) {
  EXPECT_THAT(refusal_of(R"([{"name": "a", "unit": "ms", "value": 1}, {"name": "b", "unit": "ms"}])"),
              HasSubstr("entry 2 of 2"));
}

TEST(PytestBenchmark, RoundsAreSamplesUnlessTheirListWasShortenedByHand) {
  const std::string text = fixture("pytest-benchmark.json");
  EXPECT_EQ(metric_in(text, "test_shop.py::test_sum[10]").samples.size(), 4);
  EXPECT_EQ(metric_in(replaced(text, "\"data\": [", "\"data\": [\"...\","), "test_shop.py::test_sum[10]")
                .summary.count,
            4);
}

TEST(Jmh, ItsOwnAllocationsAreNotTheBenchmarks) {
  const std::string text = R"([{"benchmark": "a", "primaryMetric": {"score": 2, "scoreUnit": "ns/op"},
    "secondaryMetrics": {"gc.alloc.rate.norm": {"scoreUnit": "B/op", "rawData": [[1.2E-4, 24.0003]]}}}])";
  EXPECT_THAT(metric_in(text, "a", "gc.alloc.rate.norm").samples, ElementsAre(0, 24));
}

TEST(BenchmarkDotNet, ArgumentsThatPrintAlikeAreSeparateBenchmarks) {
  const std::string text = R"j({"Benchmarks": [
    {"FullName": "T.M(a: [0, 0, 0, 0, 0, ...])", "Parameters": "a=Byte[16]", "Statistics": {"Mean": 1}},
    {"FullName": "T.M(a: [0, 0, 0, 0, 0, ...])", "Parameters": "a=Byte[4096]", "Statistics": {"Mean": 2}},
    {"FullName": "T.N(o: Order)", "Parameters": "o=Order", "Statistics": {"Mean": 3}},
    {"FullName": "T.N(o: Order)", "Parameters": "o=Order", "Statistics": {"Mean": 4}}]})j";
  EXPECT_THAT(names_in(text), ElementsAre("T.M(a: [0, 0, 0, 0, 0, ...]) [a=Byte[16]]",
                                          "T.M(a: [0, 0, 0, 0, 0, ...]) [a=Byte[4096]]", "T.N(o: Order)",
                                          "T.N(o: Order) [#2]"));
}

}  // namespace
}  // namespace benchline
