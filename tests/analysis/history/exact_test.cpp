#include "analysis/history/exact.hpp"

#include <vector>

#include <gtest/gtest.h>

#include "analysis/history/costs.hpp"

namespace benchline::history {
namespace {

bool exact(const std::vector<double>& values) { return looks_exact(values); }

TEST(Exact, CountsThatStandStillOrStayWhereTheyMove) {
  EXPECT_TRUE(exact({0, 0, 0}));
  EXPECT_TRUE(exact({10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20}));
  EXPECT_TRUE(exact({4096, 4096, kAbsent, 4096, 5120, 5120, 4000}));
  EXPECT_TRUE(exact({1'000'000, 1'000'040, 999'990, 1'000'020}));
}

TEST(Exact, NotWhatBouncesOrIsTooShortToTell) {
  EXPECT_FALSE(exact({100, 100, 100, 104, 100, 100, 100, 100}));
  EXPECT_FALSE(exact({100, 101, 102, 103, 104}));
  EXPECT_FALSE(exact({100, 100}));
}

TEST(Exact, NotWhatMovesOnlyWithTheMachine) {
  const std::vector<double> values{100, 100, 110, 110, 100};
  EXPECT_TRUE(follows_machines(values, std::vector<uint32_t>{0, 0, 1, 1, 0}));
  EXPECT_FALSE(follows_machines(values, std::vector<uint32_t>{0, 0, 1, 1, 1}));
  EXPECT_FALSE(follows_machines(std::vector<double>{100, 110}, std::vector<uint32_t>{0, 1}));
}

TEST(Exact, AFlickerIsAMoveThatIsSoonUndone) {
  EXPECT_NEAR(largest_flicker(std::vector<double>{3, 4, kAbsent, 4, 3, 9, 9}), std::log(4.0 / 3), 1e-9);
  EXPECT_EQ(largest_flicker(std::vector<double>{3, 4, 4, 4, 3}), 0);
}

}  // namespace
}  // namespace benchline::history
