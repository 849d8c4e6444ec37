// How a lazy stack appears as one dict.
#pragma once

#include "dict/node.hpp"

namespace tdict::detail {

/// Whether a caller needs a lazy stack's leaves, or only to know that they are leaves.
enum class Leaves : std::uint8_t { Stacked, Any };

/// A lazy stack of `members`, of which there is at least one, whose batch shape is known.
[[nodiscard]] TensorDict make_lazy(Dims batch, int stack_dim, SmallVector<Value, 3> members);

/// The entry under `key` of any node, or an empty value. For a lazy stack, all members must have it; their
/// dicts are stacked lazily.
[[nodiscard]] Value child_of(const DictNode& node, std::string_view key, Leaves leaves = Leaves::Stacked);

/// An ordinary node with the entries that all members of `lazy` have. With `Leaves::Any` it is good only for
/// listing keys.
[[nodiscard]] TensorDict common_entries(const DictNode& lazy, Leaves leaves);

/// `dict` itself unless it is a lazy stack, and then a dense copy.
[[nodiscard]] inline TensorDict densified(const TensorDict& dict) {
  return node_of(dict).is_lazy() ? dict.to_dense() : dict;
}

/// The part of `value` that goes with one member of `lazy`.
[[nodiscard]] Value part_for_member(const DictNode& lazy, int member, const Value& value);

}  // namespace tdict::detail
