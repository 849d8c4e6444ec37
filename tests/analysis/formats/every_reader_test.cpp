// Faults that users of other tools have reported, each tried on every reader.
#include "analysis/judge/judge.hpp"
#include "dialects.hpp"
#include "reading.hpp"

namespace benchline {
namespace {

using testing::AnyOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class EveryReader : public testing::TestWithParam<Dialect> {
 protected:
  static std::string file(const std::vector<WrittenResult>& results) { return GetParam().write(results); }

  static Row row_for(char name, const std::string& base, const std::string& head) {
    const SuiteReport report =
        judge({.head = read_results(head), .base = read_results(base)}, {.threshold = 0.05});
    for (const Row& row : report.rows) {
      if (row.name.starts_with(GetParam().name_prefix + name)) return row;
    }
    throw std::out_of_range("the row is absent");
  }
};

TEST_P(EveryReader, AChangeOfUnitIsNoChangeOfTime) {
  const Row row = row_for('a', file({{"a", 990, "ns"}}), file({{"a", 1.1, "us"}}));
  EXPECT_EQ(row.unit, "ns");
  EXPECT_NEAR(row.change().value(), 0.1111, 1e-4);
  EXPECT_EQ(row.verdict, Verdict::regressed);
}

TEST_P(EveryReader, TenResultsForOneBenchmarkAreTenSamples) {
  std::vector<WrittenResult> results;
  std::string runs;
  for (int value = 1; value <= 10; ++value) {
    results.push_back({"a", 1.0 * value});
    runs += file({results.back()});
  }
  std::vector<double> samples;
  for (const Measurement& measurement : read_results(GetParam().repeats_are_samples ? file(results) : runs)) {
    ASSERT_EQ(measurement.benchmarks.size(), 1);
    const Metric& time = measurement.benchmarks[0].metrics[0];
    samples.insert(samples.end(), time.samples.begin(), time.samples.end());
    if (time.samples.empty()) samples.push_back(time.estimate());
  }
  EXPECT_THAT(samples, testing::Pointwise(testing::DoubleEq(), {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}));
}

TEST_P(EveryReader, AnErrorIsFailedAndAnAbsenceIsMissing) {
  const std::string base = file({{"a", 5}, {"b", 5}, {"c", 5}});
  const std::string head = file({{"a", 5}, {"c", 0, "ns", true}});
  EXPECT_EQ(row_for('b', base, head).verdict, Verdict::missing);
  if (!GetParam().can_fail) return;
  EXPECT_EQ(row_for('c', base, head).verdict, Verdict::failed);
  EXPECT_EQ(row_for('c', base, head).head, std::nullopt);
}

TEST_P(EveryReader, ABaseOfZeroHasNoPercentage) {
  const Row row = row_for('a', file({{"a", 0}}), file({{"a", 5}}));
  EXPECT_EQ(row.base, 0);
  EXPECT_EQ(row.change(), std::nullopt);
  EXPECT_NE(row.verdict, Verdict::unchanged);
}

TEST_P(EveryReader, NamesAreKeptWhole) {
  for (std::string name :
       {"f<a, b>::g(x=1) | y", "say \"hi\" 'there'", "検索/поиск/😀", "a 1 2 b", "running_mean"}) {
    if (GetParam().format == "go") name = replaced(name, " ", "_");  // As Go itself does.
    const auto names = names_in(file({{"first", 1}, {name, 2}}));
    ASSERT_EQ(names.size(), 2) << name;
    EXPECT_EQ(replaced(names[1], " [avgt]", ""), GetParam().name_prefix + name);
  }
}

TEST_P(EveryReader, BytesThatAreNotUtf8NeverReachAName) {
  EXPECT_THAT(names_in(file({{"caf\xE9s", 1}})).at(0), HasSubstr("caf\uFFFD"));
}

TEST_P(EveryReader, WhatSurroundsTheResultsChangesNothing) {
  const std::string clean = file({{"a", 1}, {"b", 2, "us"}});
  const std::string log =
      "[ 50%] Building CXX object a.o\n{\"level\": \"info\", \"name\": \"x\"}\nBenchmarking is about to "
      "begin\n"
      "Benchmark results:\nRunning 3 jobs\ntook 5 ms, 3 retries\ntest the cache ... done\n";
  const auto expected = read_results(clean);
  EXPECT_EQ(read_results(log + clean + log), expected);
  EXPECT_EQ(read_results("\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n")), expected);
  EXPECT_EQ(read_results("\x1B[1;32m" + replaced(clean, "\n", "\x1B[0m\n\x1B[2K")), expected);
  EXPECT_EQ(read_results(replaced("\n" + clean, "\n", "\n2024-05-01T12:00:00.1234567Z ").substr(1)),
            expected);
  EXPECT_EQ(read_results(clean.substr(0, clean.size() - 1)), expected);
  EXPECT_EQ(read_results(log + clean, GetParam().format), expected);
}

TEST_P(EveryReader, PrintsBetweenResultsChangeNothingOrAreRefused) {
  const Dialect& dialect = GetParam();
  const std::vector<WrittenResult> results{{"a", 1}, {"b", 2}};
  Dialect noisy = dialect;
  noisy.separator += "cache warmed in 5 ms\n";
  if (dialect.separator.empty()) {
    EXPECT_EQ(read_results(noisy.write(results)), read_results(dialect.write(results)));
  } else {
    EXPECT_THAT(refusal_of(noisy.write(results)), HasSubstr("line 3"));
  }
}

TEST_P(EveryReader, AFileCutWithinAResultIsRefusedWithTheLine) {
  const std::string whole = file({{"a", 1}, {"latter", 2345}});
  const size_t value_end = whole.rfind("345") + 3;
  for (size_t size = whole.find("latter"); size <= value_end; ++size) {
    if (whole[size - 1] == '\n' && GetParam().tail.empty() && size == whole.find("latter")) continue;
    EXPECT_THAT(refusal_of(whole.substr(0, size)), ContainsRegex("line [0-9]")) << whole.substr(0, size);
  }
}

TEST_P(EveryReader, AResultThatCannotBeReadIsRefusedWithItsPlace) {
  const std::string damaged = replaced(file({{"a", 1}, {"b", 2345}, {"c", 3}}), "345", "3#5");
  EXPECT_THAT(refusal_of(damaged), AnyOf(ContainsRegex("line [0-9]"), HasSubstr("entry 2")));
}

INSTANTIATE_TEST_SUITE_P(Formats, EveryReader, testing::ValuesIn(dialects()),
                         [](const auto& test) { return replaced(test.param.format, "-", "_"); });

Row only_row(const std::string& base, const std::string& head) {
  return judge({.head = read_results(head), .base = read_results(base)}, {.threshold = 0.05}).rows.at(0);
}

TEST(Throughput, ThatHalvesIsWorse) {
  for (const std::string text : {
           R"([{"name": "a", "unit": "req/s", "value": @}])",
           R"([{"benchmark": "a", "mode": "thrpt", "primaryMetric": {"score": @, "scoreUnit": "ops/ms"}}])",
           R"({"a": {"throughput": {"value": @}}})",
           "BenchmarkA 1 @ MB/s\n",
           "test a ... bench: @ MS/s (+/- 1)\n",
       }) {
    EXPECT_EQ(only_row(replaced(text, "@", "100"), replaced(text, "@", "50")).verdict, Verdict::regressed)
        << text;
  }
}

TEST(UnlikeDimensions, AreNeverCompared) {
  const Row row = only_row(R"([{"name": "a", "unit": "ms", "value": 1}])",
                           R"([{"name": "a", "unit": "MB", "value": 100}])");
  EXPECT_EQ(row.change(), std::nullopt);
}

TEST(ACounterOfUnknownDirection, IsShownAndNotJudged) {
  const Row row = only_row("BenchmarkA 1 10 hits\n", "BenchmarkA 1 20 hits\n");
  EXPECT_EQ(row.head, 20);
  EXPECT_EQ(row.verdict, Verdict::inconclusive);
}

}  // namespace
}  // namespace benchline
