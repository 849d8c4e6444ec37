// The few distribution functions in use, kept behind one header because Boost.Math is slow to compile.
#pragma once

namespace benchline::stats {

/// The value that Student's t exceeds with probability `tail`.
[[nodiscard]] double t_critical(double degrees_of_freedom, double tail);

[[nodiscard]] double log_beta(double a, double b);

/// The probability that a Beta(a, b) variable exceeds `x`.
[[nodiscard]] double beta_upper_tail(double a, double b, double x);

}  // namespace benchline::stats
