#include "analysis/history/costs.hpp"

#include <algorithm>

namespace benchline::history {

float cost_of(double value, Better better) {
  if (!(value > 0)) return kAbsent;
  return static_cast<float>(better == Better::higher ? -std::log(value) : std::log(value));
}

double change_of(double cost_difference, Better better) {
  return std::expm1(better == Better::higher ? -cost_difference : cost_difference);
}

float quantile(Costs values, float share) {
  std::erase_if(values, [](float value) { return !present(value); });
  if (values.empty()) return kAbsent;
  const float position = share * static_cast<float>(values.size() - 1);
  const auto below = values.begin() + static_cast<ptrdiff_t>(position);
  std::nth_element(values.begin(), below, values.end());
  const float fraction = position - std::floor(position);
  if (fraction == 0) return *below;
  return *below + fraction * (*std::min_element(below + 1, values.end()) - *below);
}

}  // namespace benchline::history
