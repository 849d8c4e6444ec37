#include "analysis/stats/sign_test.hpp"

#include <utility>

#include <gtest/gtest.h>

#include "analysis/stats/descriptive.hpp"
#include "analysis/stats/distributions.hpp"

namespace benchline::stats {
namespace {

// The expected values are SciPy's: integrate.quad of the mixture, stats.t.isf, median_abs_deviation and tstd.
TEST(Statistics, AgreeWithSciPy) {
  EXPECT_NEAR(log_evidence(8, 8), 4.039145012867484, 1e-9);
  EXPECT_NEAR(log_evidence(15, 15), 8.317750907813865, 1e-9);
  EXPECT_NEAR(log_evidence(30, 40), 4.146746034776931, 1e-9);
  EXPECT_NEAR(log_evidence(5, 20), -2.4571371834984834, 1e-9);
  EXPECT_NEAR(log_evidence(560, 1000), 4.674371021708997, 1e-9);
  EXPECT_NEAR(t_critical(5, 0.05 / 140), 7.388421376729439, 1e-9);
  EXPECT_NEAR(t_critical(2, 0.0025), 14.089047275555295, 1e-9);
  const std::vector<double> values{3, 1, 4, 1, 5, 9, 2, 6.5};
  EXPECT_NEAR(robust_stddev(values), 2.965204437011204, 1e-12);
  EXPECT_NEAR(stddev(values), 2.808628287463981, 1e-12);
  EXPECT_DOUBLE_EQ(mean(values), 3.9375);
  EXPECT_EQ(median(values), 3.5);
}

TEST(SignTest, NeedsEightPairsForAnIntervalAndThenGivesTheirRange) {
  const std::vector<double> sorted{1, 2, 3, 4, 5, 6, 7, 8};
  EXPECT_FALSE(median_bounds(std::span(sorted).first(7), 0.025));
  EXPECT_EQ(median_bounds(sorted, 0.025), std::pair(1.0, 8.0));
}

TEST(SignTest, KeepsItsErrorRateWhenLookedAtAfterEveryToss) {
  // Exact, not simulated: `alive[k]` is the chance of k wins without a rejection so far.
  constexpr double kErrorRate = 0.025;
  std::vector<double> alive{1};
  double rejected = 0;
  for (size_t trials = 1; trials <= 1000; ++trials) {
    alive.push_back(0);
    for (size_t wins = trials; wins > 0; --wins) alive[wins] = (alive[wins] + alive[wins - 1]) / 2;
    alive[0] /= 2;
    for (size_t wins = wins_needed(trials, kErrorRate).value_or(trials + 1); wins <= trials; ++wins) {
      rejected += std::exchange(alive[wins], 0);
    }
  }
  EXPECT_LE(rejected, kErrorRate);
  EXPECT_GE(rejected, kErrorRate / 2) << "the test wastes evidence";
}

}  // namespace
}  // namespace benchline::stats
