#include "reading.hpp"

namespace benchline {
namespace {

using testing::HasSubstr;

TEST(Go, ReadsMetricsFailuresAndInterruptedLines) {
  for (const std::string& text : {fixture("go.txt"), fixture("go-verbose.txt")}) {
    const std::string a = "example.com/shop/a::Benchmark";
    EXPECT_EQ(read_results(text).at(0).context.cpu, "AMD EPYC");
    EXPECT_EQ(metric_in(text, a + "Encode/size=10-2", "B/op"), (Metric{"B/op", "B", Better::lower, {16}}));
    EXPECT_EQ(metric_in(text, a + "Encode/size=10-2", "hits").better, Better::unknown);
    EXPECT_EQ(metric_in(text, a + "Noisy-2").samples.size(), 1);
    for (const std::string failed : {"Broken-2", "Late-2", "Sub/bad-2"}) {
      EXPECT_EQ(benchmark_in(text, a + failed).status, Status::failed);
    }
    EXPECT_EQ(benchmark_in(text, "example.com/shop/b::BenchmarkPanics-2").status, Status::failed);
    EXPECT_THAT(names_in(text), testing::Not(testing::Contains(a + "Sub-2")));
  }
  EXPECT_EQ(benchmark_in(fixture("go-verbose.txt"), "example.com/shop/a::BenchmarkGpu-2").status,
            Status::skipped);
}

TEST(Go, ANameDoesNotDependOnWhichOtherPackagesRan) {
  const std::string a = "pkg: a\nBenchmarkX-4 1 1 ns/op\nPASS\n";
  const std::string b = "pkg: b\nBenchmarkX-4 1 2 ns/op\nPASS\n";
  EXPECT_THAT(names_in(b + a), testing::ElementsAre("b::BenchmarkX-4", "a::BenchmarkX-4"));
  EXPECT_THAT(names_in(a), testing::ElementsAre("a::BenchmarkX-4"));
}

TEST(Go, AFailureAboveThePackageLineBelongsToThatPackage) {
  EXPECT_EQ(
      benchmark_in("--- FAIL: BenchmarkA\npkg: p\nBenchmarkB-4 1 1 ns/op\nFAIL\tp\t1s\n", "p::BenchmarkA-4")
          .status,
      Status::failed);
}

TEST(Go, APackageThatDoesNotBuildIsAFailedRow) {
  EXPECT_EQ(benchmark_in("pkg: p\nBenchmarkB 1 1 ns/op\nok  \tp\t1s\nFAIL\tq [build failed]\n", "q").status,
            Status::failed);
}

TEST(Go, UnitsCarryLabelsAndStatedDirections) {
  const std::string text = "Unit score better=higher\nBenchmarkA 1 5 ns/op 2 p99-us 7 score 3 ms/op\n";
  EXPECT_EQ(metric_in(text, "BenchmarkA").samples.size(), 1);
  EXPECT_EQ(metric_in(text, "BenchmarkA", "p99-us"), (Metric{"p99-us", "ns", Better::lower, {2000}}));
  EXPECT_EQ(metric_in(text, "BenchmarkA", "score").better, Better::higher);
}

TEST(Go, ABenchmarkThatBeganAndHasNoResultIsAnError) {
  EXPECT_THAT(refusal_of("pkg: p\nBenchmarkA 1 1 ns/op\nBenchmarkB   \t"), HasSubstr("cut off at line 3"));
  EXPECT_THAT(refusal_of("pkg: p\nBenchmarkA 1 1 ns/op\nBenchmarkB 1 1 ns/o"), HasSubstr("line 3"));
  EXPECT_THAT(refusal_of("BenchmarkA   \thello\nBenchmarkB 1 1 ns/op\n"), HasSubstr("BenchmarkA is missing"));
}

TEST(Go, LoggedMessagesAreNeverResults) {
  const std::string log =
      "    a_test.go:5: took 5 12.5 ns/op\n        panic: no\n        BenchmarkB 10 5 ns/op\n";
  const std::string result = "BenchmarkA-2 \t      10\t 7 ns/op\n";
  EXPECT_EQ(read_results(result + "--- BENCH: BenchmarkA-2\n" + log), read_results(result));
  EXPECT_EQ(read_results("BenchmarkA\n" + log + result), read_results(result));
}

TEST(Go, PrintsWithoutALineFeedLeaveTheNameWhole) {
  const auto clean = read_results("BenchmarkA-2 \t      10\t 7 ns/op\n");
  EXPECT_EQ(read_results("goarch: arm64\nBenchmarkA\n3 rowsBenchmarkA-2 \t      10\t 7 ns/op\n"), clean);
  EXPECT_EQ(read_results(".BenchmarkA-2 \t.      10\t 7 ns/op\n", "go"), clean);
}

TEST(Go, AResultNeedNotHaveATime) {
  const std::string text =
      "BenchmarkA \t      10\nBenchmarkB \thello\n      10\t 3 rows/s\nBenchmarkC \t      10\t 7 ns/op\n";
  EXPECT_EQ(benchmark_in(text, "BenchmarkA").status, Status::skipped);
  EXPECT_EQ(metric_in(text, "BenchmarkB", "rows/s").estimate(), 3);
}

}  // namespace
}  // namespace benchline
