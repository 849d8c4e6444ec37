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

Better Policy::direction_of(const Metric& metric) const {
  const auto found = directions.find(metric.name);
  return found == directions.end() ? metric.better : found->second;
}

}  // namespace benchline
