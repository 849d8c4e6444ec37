#include "reading.hpp"

namespace benchline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Libtest, ReadsSpreadRatesFailuresAndSkips) {
  const std::string text = fixture("libtest.txt");
  EXPECT_THAT(names_in(text), testing::UnorderedElementsAre("add", "noisy", "broken", "unit", "slow"));
  EXPECT_NEAR(metric_in(text, "add").estimate(), 4489.3, 0.1);
  EXPECT_GT(metric_in(text, "add").summary.stddev, 0);
  EXPECT_EQ(metric_in(text, "add", "bytes_per_second").estimate(), 14e6);
  EXPECT_EQ(benchmark_in(text, "broken").status, Status::failed);
  EXPECT_EQ(benchmark_in(text, "slow").status, Status::skipped);
}

TEST(Libtest, AListShorterThanAnnouncedIsAnError) {
  const std::string text = fixture("libtest.txt");
  EXPECT_THAT(refusal_of(text.substr(0, text.find("test noisy"))), HasSubstr("cut off"));
  EXPECT_THAT(refusal_of(replaced(text, "test slow", "slow")), HasSubstr("1 of the tests"));
}

TEST(Libtest, OutputMayComeBetweenANameAndItsResult) {
  EXPECT_EQ(metric_in("test a ... hello\nhello\nbench: 1,500 ns/iter (+/- 3)\n", "a").estimate(), 1500);
}

TEST(Libtest, OneNameInTwoTargetsIsTwoBenchmarks) {
  const std::string run =
      "Running benches/@.rs (target/release/deps/@-0f1e2d)\ntest a ... bench: 1 ns/iter (+/- 0)\n";
  EXPECT_THAT(names_in(replaced(run, "@", "read") + replaced(run, "@", "write")),
              ElementsAre("read::a", "write::a"));
}

TEST(Criterion, ReadsLongNamesThroughputAndPanics) {
  const std::string text = fixture("criterion.txt");
  const std::string long_name = "copy/a name that stands on its own line";
  EXPECT_THAT(names_in(text), ElementsAre("sum", long_name, "broken"));
  EXPECT_EQ(metric_in(text, "sum").estimate(), 856.05);
  EXPECT_NEAR(metric_in(text, "sum").summary.stddev.value(), 73.06, 1e-6);
  EXPECT_DOUBLE_EQ(metric_in(text, long_name, "bytes_per_second").estimate(), 44.205 * (1 << 30));
  EXPECT_EQ(benchmark_in(text, "broken").status, Status::failed);
}

TEST(Criterion, ItsOwnComparisonsAndIgnoredUnitTestsAreNoResults) {
  const std::string text =
      "running 1 test\ntest unit ... ignored\n\ntest result: ok. 0 passed; 0 failed; 1 ignored\n"
      "a name that is too long to share a line\n"
      "                        time:   [990.00 ns 1.0000 µs 1.0100 µs]\n"
      "                 change:\n"
      "                        time:   [−2.0565% −0.2521% +1.6377%] (p = 0.79 > 0.05)\n"
      "                        thrpt:  [-1.6377% +0.2521% +2.0565%]\n";
  EXPECT_THAT(
      benchmarks_in(text),
      ElementsAre(Benchmark{.name = "a name that is too long to share a line",
                            .metrics = {{"time", "ns", Better::lower, {}, {.mean = 1000, .stddev = 10}}}}));
}

TEST(Criterion, APanicBetweenBenchmarksFailsTheProgram) {
  EXPECT_EQ(benchmark_in("a   time:   [1 ns 1 ns 1 ns]\nthread 'main' panicked at x.rs:1:1:\n", "cargo bench")
                .status,
            Status::failed);
}

TEST(Criterion, BitsAreBitsUnderEveryPrefix) {
  const std::string text = "a time:   [1 s 1 s 1 s]\n  thrpt:  [8 @ 8 @ 8 @]\n";
  EXPECT_EQ(metric_in(replaced(text, "@", "b/s"), "a", "bytes_per_second").estimate(), 1);
  EXPECT_EQ(metric_in(replaced(text, "@", "Kb/s"), "a", "bytes_per_second").estimate(), 1e3);
  EXPECT_EQ(metric_in(replaced(text, "@", "Mb/s"), "a", "bytes_per_second").estimate(), 1e6);
}

}  // namespace
}  // namespace benchline
