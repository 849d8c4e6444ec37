// Cuts one series into stretches of constant level.
#pragma once

#include <span>
#include <vector>

#include "analysis/history/costs.hpp"

namespace benchline::history {

/// The least noise that is believed of a measured quantity, in log units.
inline constexpr float kNoiseFloor = 0.005F;

/// A level must hold for this many runs to be told from a spike.
inline constexpr size_t kShortestLevel = 3;

/// A lasting change of level. Positions are those of the series, and always of values that are present.
struct Step {
  size_t at = 0;         ///< Most likely the first value on the new level.
  size_t last_old = 0;   ///< The last value that is surely on the old level.
  size_t first_new = 0;  ///< The first that is surely on the new one.
  float size = 0;
};

struct Levels {
  Costs level;  ///< At every position, also where the value is absent.
  std::vector<Step> steps;
  float scatter = kNoiseFloor;  ///< Of the latest values around their level. Spikes hardly count.
};

/// A step is kept if it is `min_score` standard errors high. Values may be absent; if all are, so are the
/// levels.
[[nodiscard]] Levels find_levels(std::span<const float> series, float min_score);

}  // namespace benchline::history
