// A sign test that stays valid however often one looks at it while the data comes in.
//
// If nothing changed and the order within each pair is random, which side wins a pair is a coin toss,
// whatever the noise looks like. A gambler who bets on one side then multiplies the stake by 1/e at any time
// with probability at most e (Ville's inequality). The gambler here spreads the stake evenly over all biases.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace benchline::stats {

/// The logarithm of the gambler's gain after `wins` of `trials` tosses.
[[nodiscard]] double log_evidence(size_t wins, size_t trials);

/// The fewest wins that reject a fair coin at `error_rate`; empty if even all of `trials` would not.
[[nodiscard]] std::optional<size_t> wins_needed(size_t trials, double error_rate);

/// Lower and upper bound on the median of what `sorted` was drawn from. The chance that a bound is ever
/// wrong, over all sample sizes, is at most `error_rate` for each. Empty if there are too few values.
[[nodiscard]] std::optional<std::pair<double, double>> median_bounds(std::span<const double> sorted,
                                                                     double error_rate);

}  // namespace benchline::stats
