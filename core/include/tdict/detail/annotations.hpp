// What few dicts have, kept apart so that the others do not pay for it.
#pragma once

#include <string>
#include <vector>

#include "tdict/detail/ref.hpp"

namespace tdict::detail {

/// Never changed once a dict refers to it.
struct Annotations final : Counted {
  /// Empty, or one for each batch dimension.
  std::vector<std::string> names;
  /// If the dict stands for a record: its class as Python names it, and all its fields, set or not.
  std::string record_class;
  std::vector<std::string> record_fields;
};

}  // namespace tdict::detail
