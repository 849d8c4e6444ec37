// The metrics of a Go benchmark, which imported history must share.
#pragma once

#include <string>
#include <string_view>

#include "analysis/formats/units.hpp"

namespace benchline {

struct GoMetric {
  std::string name;
  Unit unit;
};

/// Go knows a metric only by its unit, which so becomes its name, except for the time and `MB/s`.
/// `is_first` says whether it leads its line.
[[nodiscard]] GoMetric go_metric(std::string_view unit, bool is_first);

}  // namespace benchline
