#include "analysis/policy.hpp"

#include <algorithm>

#include "analysis/pattern.hpp"

namespace benchline {

Bar Policy::bar_for(std::string_view benchmark) const {
  double chosen = min_change;
  double layout = 0;
  for (const Override& entry : overrides) {
    if (!matches_pattern(entry.pattern, benchmark)) continue;
    chosen = entry.min_change.value_or(chosen);
    layout = entry.layout.value_or(layout);
  }
  return {.change = std::max(chosen, layout), .raised_by_layout = layout > chosen};
}

double Policy::exact_bar_for(std::string_view benchmark) const {
  return min_exact_change.value_or(bar_for(benchmark).change);
}

const Policy::Mute* Policy::mute_for(std::string_view benchmark, std::string_view metric) const {
  const auto found = std::ranges::find_if(mutes, [&](const Mute& mute) {
    return (mute.metric.empty() || mute.metric == metric) && matches_pattern(mute.pattern, benchmark);
  });
  return found == mutes.end() ? nullptr : &*found;
}

Better Policy::direction_of(const Metric& metric) const {
  const auto found = directions.find(metric.name);
  return found == directions.end() ? metric.better : found->second;
}

}  // namespace benchline
