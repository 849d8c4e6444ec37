#include "reading.hpp"

namespace benchline {
namespace {

TEST(Catch2, TheConsoleAgreesWithTheXmlOfTheSameRunThoughItWrapsNames) {
  const std::string console = fixture("catch2-3-console.txt");
  const std::string xml = fixture("catch2-3.xml");
  ASSERT_EQ(names_in(console), names_in(xml));
  for (const Benchmark& benchmark : benchmarks_in(xml)) {
    if (benchmark.status == Status::failed) continue;
    const Summary& expected = benchmark.metrics.at(0).summary;
    const Summary read = metric_in(console, benchmark.name).summary;
    EXPECT_NEAR(read.mean.value() / expected.mean.value(), 1, 1e-5);
    EXPECT_NEAR(read.stddev.value() / expected.stddev.value(), 1, 1e-5);
    EXPECT_EQ(read.count, 5);
  }
  EXPECT_EQ(benchmark_in(console, "broken::throws"),
            (Benchmark{"broken::throws", Status::failed, "no disk"}));
  EXPECT_EQ(benchmark_in(xml, "broken::throws"), benchmark_in(console, "broken::throws"));
}

TEST(Catch2, OneNameInTwoSectionsOrUnderTwoGeneratedValuesIsTwoBenchmarks) {
  using testing::EndsWith;
  const auto names = names_in(fixture("catch2-3.xml"));
  EXPECT_THAT(names, testing::IsSupersetOf({"sum::small", "product::dense::small"}));
  EXPECT_THAT(names, testing::IsSupersetOf({EndsWith("wraps::fill"), EndsWith("wraps::fill [#2]")}));
}

TEST(Catch2, WithoutAnalysisHasTheSameNamesAndNoSpread) {
  const std::string text = fixture("catch2-3-no-analysis.txt");
  EXPECT_THAT(names_in(text),
              testing::AllOf(testing::SizeIs(6), testing::IsSubsetOf(names_in(fixture("catch2-3.xml")))));
  EXPECT_EQ(metric_in(text, "sum::small").summary.stddev, std::nullopt);
}

TEST(Catch2, TrimmedLineEndsChangeNothing) {
  const std::string text = fixture("catch2-3-console.txt");
  std::string trimmed = text;
  while (trimmed.find(" \n") != std::string::npos) trimmed = replaced(trimmed, " \n", "\n");
  EXPECT_EQ(read_results(trimmed), read_results(text));
}

TEST(Catch2, ARunWithoutItsEndIsAnError) {
  const std::string text = fixture("catch2-3-console.txt");
  EXPECT_THAT(refusal_of(text.substr(0, text.find("product"))), testing::HasSubstr("cut off"));
}

TEST(Catch2, WithoutAnalysisAPrintBehindARowLosesNoResult) {
  const std::string text = fixture("catch2-3-no-analysis.txt");
  EXPECT_EQ(read_results(replaced(text, " ns \n", " ns cache warmed\n\n")), read_results(text));
}

}  // namespace
}  // namespace benchline
