// Tells counts and sizes, which only the code changes, from quantities that carry noise.
#pragma once

#include <span>

namespace benchline::history {

/// Whether a series of plain values, some perhaps absent, is free of noise: when it moves, it does not bounce
/// back. Do not ask this of times, which stand still when they are rounded.
[[nodiscard]] bool looks_exact(std::span<const double> values);

}  // namespace benchline::history
