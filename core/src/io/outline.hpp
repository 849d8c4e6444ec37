// Everything about a dict but its tensors' elements, as JSON, for a format that stores only named tensors.
//
// A tensor is its name. A non-tensor entry is {"shape", "value"} or {"shape", "values"}. A dict is
// {"shape", "entries": [[key, entry], ...]}, and a lazy stack {"stack_dim", "members"}; either may have
// "names", and a record has "class" and "fields".
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "io/json.hpp"
#include "tdict/value.hpp"

namespace tdict::detail {

struct Outline {
  /// Names each tensor by its dotted path, made unique where keys with dots collide.
  Outline(std::string_view operation, const TensorDict& dict);

  json tree;
  std::vector<std::pair<std::string, Tensor>> tensors;
};

/// The dict that `tree` describes, with its tensors taken from the flat dict `tensors`.
[[nodiscard]] TensorDict fill_outline(std::string_view operation, const json& tree,
                                      const TensorDict& tensors);

}  // namespace tdict::detail
