#include "analysis/formats/benchline_json.hpp"

#include <nlohmann/json.hpp>

#include "reading.hpp"

namespace benchline {
namespace {

TEST(BenchlineJson, HoldsARunExactly) {
  const Benchmark sampled{.name = "a", .metrics = {{"time", "ns", Better::lower, {0.1, 1e300}}}};
  const Benchmark summarised{.name = "b",
                             .metrics = {{"n", "", Better::unknown, {}, {.mean = 1, .count = 3}}}};
  const Benchmark failed{"c", Status::failed, "crashed"};
  const auto run = benchline::Run{{{"cpu", "release", "bench", "today"}, {sampled, summarised, failed}},
                                  {{}, {sampled}, Pairing{"abc", 7, {sampled, failed}, "debug"}}};
  EXPECT_EQ(read_results(run_to_json(run).dump()), run);
}

TEST(BenchlineJson, ANewerVersionIsRefused) {
  EXPECT_THAT(refusal_of(R"({"benchline_results": 2})"), testing::HasSubstr("upgrade"));
}

}  // namespace
}  // namespace benchline
