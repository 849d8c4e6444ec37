#include "reading.hpp"

namespace benchline {
namespace {

TEST(PytestBenchmark, EqualShortNamesFromDifferentFilesStayApart) {
  const auto run = read_results(R"({"machine_info": {"cpu": {"brand_raw": "Some CPU"}}, "benchmarks": [
    {"name": "test_a", "fullname": "x.py::test_a", "stats": {"mean": 2e-6, "median": 1e-6, "max": 5e-6}},
    {"name": "test_a", "fullname": "y.py::test_a", "stats": {"mean": 2, "data": [1, 3, NaN]}}]})");
  const auto& benchmarks = run.at(0).benchmarks;
  ASSERT_EQ(benchmarks.size(), 2);
  EXPECT_EQ(run[0].context.cpu, "Some CPU");
  EXPECT_EQ(benchmarks[0].name, "x.py::test_a");
  EXPECT_DOUBLE_EQ(benchmarks[0].metrics[0].estimate(), 1000);
  EXPECT_DOUBLE_EQ(*benchmarks[0].metrics[0].max(), 5000);
  EXPECT_THAT(benchmarks[1].metrics[0].samples, testing::ElementsAre(1e9, 3e9));
}

TEST(PytestBenchmark, AnEntryWithoutStatisticsIsRefused) {
  EXPECT_THAT(refusal_of(R"({"machine_info": {}, "benchmarks": [{"name": "a"}]})"),
              testing::HasSubstr("'stats'"));
}

}  // namespace
}  // namespace benchline
