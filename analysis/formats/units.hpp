// Brings the units that harnesses write to one per dimension, and says which way each should move.
#pragma once

#include <string>
#include <string_view>

#include "analysis/results.hpp"

namespace benchline {

struct Unit {
  std::string name;  ///< Such as `ns`, `B`, `B/s` or `ops/s`. One that is not known stays as written.
  double scale = 1;  ///< Turns a value in the written unit into one in `name`.
  Better better = Better::unknown;
};

/// "Per operation" is implied and dropped: `us/op` is 1000 `ns`, and `ops/ms` is 1000 `ops/s`.
[[nodiscard]] Unit normalise_unit(std::string_view written);

/// How many nanoseconds one `unit` is. Throws InputError if it is not a unit of time.
[[nodiscard]] double nanoseconds_in(std::string_view unit);

/// The name for a metric that a file identifies only by its unit. Unlike dimensions get unlike names.
[[nodiscard]] std::string metric_named_after(const Unit& unit);

}  // namespace benchline
