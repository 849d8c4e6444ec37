// Joining entries of any kind.
#pragma once

#include "tdict/value.hpp"
#include "tensor/joining.hpp"

namespace tdict::detail {

[[nodiscard]] TensorDict join(const Joining& joining, Span<TensorDict> inputs);
/// Throws unless the inputs are all of one kind.
[[nodiscard]] Value join(const Joining& joining, Span<Value> inputs);

/// Gives a new result the dimension names of its first input.
void inherit_joined_names(const TensorDict& result, const Joining& joining, const TensorDict& first);

}  // namespace tdict::detail
