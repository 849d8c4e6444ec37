#include "analysis/formats/units.hpp"

#include "reading.hpp"

namespace benchline {
namespace {

TEST(Units, OneDimensionHasOneUnitAndOneDirection) {
  using enum Better;
  const std::vector<std::pair<std::string, Unit>> cases{
      {"µs", {"ns", 1e3, lower}},
      {"μs/iter", {"ns", 1e3, lower}},
      {"Milliseconds", {"ns", 1e6, lower}},
      {"seconds per iteration", {"ns", 1e9, lower}},
      {"ps", {"ns", 1e-3, lower}},
      {"ms/frame", {"ns/frame", 1e6, lower}},
      {"ns/KiB", {"ns/B", 1.0 / 1024, lower}},
      {"KiB", {"B", 1024, lower}},
      {"Megabytes", {"B", 1e6, lower}},
      {"B/op", {"B", 1, lower}},
      {"MB/s", {"B/s", 1e6, higher}},
      {"Mb/s", {"B/s", 125e3, higher}},
      {"MBps", {"B/s", 1e6, higher}},
      {"ops/ms", {"ops/s", 1e3, higher}},
      {"iter/sec", {"ops/s", 1, higher}},
      {"Kelem/s", {"items/s", 1e3, higher}},
      {"rows/min", {"rows/s", 1.0 / 60, higher}},
      {"MS/s", {"MS/s", 1, higher}},
      {"errors/s", {"errors/s", 1, unknown}},
      {"instructions/cycle", {"instructions/cycles", 1, unknown}},
      {"Percent", {"%", 1, unknown}},
      {"widgets", {"widgets", 1, unknown}},
      {"", {"", 1, unknown}},
  };
  for (const auto& [written, expected] : cases) {
    const Unit unit = normalise_unit(written);
    EXPECT_EQ(unit.name, expected.name) << written;
    EXPECT_DOUBLE_EQ(unit.scale, expected.scale) << written;
    EXPECT_EQ(unit.better, expected.better) << written;
  }
}

}  // namespace
}  // namespace benchline
