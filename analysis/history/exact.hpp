// Tells counts and sizes, which only the code changes, from quantities that carry noise.
#pragma once

#include <cstdint>
#include <span>

namespace benchline::history {

/// Whether a series of plain values, some perhaps absent, is free of noise: when it moves, it does not bounce
/// back. Do not ask this of times, which stand still when they are rounded.
[[nodiscard]] bool looks_exact(std::span<const double> values);

/// Whether it has moved both ways, and only ever between runs from different `sources`, as an instruction
/// count does where the code is chosen by CPU.
[[nodiscard]] bool follows_machines(std::span<const double> values, std::span<const uint32_t> sources);

/// The largest move that was undone within two runs, in log units; 0 if there is none. It may have been a
/// reverted commit, or a count that flickers now and then.
[[nodiscard]] double largest_flicker(std::span<const double> values);

}  // namespace benchline::history
