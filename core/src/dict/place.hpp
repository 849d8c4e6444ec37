// Following a path down a tree.
#pragma once

#include "dict/node.hpp"

namespace tdict::detail {

/// Where following a path stopped: at its last key, at a key that is missing or not a dict, or at a lazy
/// stack.
struct Place {
  DictNode* node;
  Path::Iterator key;  ///< The key that was to be looked up in `node`.
  int position;        ///< Of that key, or `kAbsent`.
  bool is_last;
  Value* value;  ///< The entry at the whole path, or null.
};

/// Follows the keys from `key` to `end`, of which there is at least one.
[[nodiscard]] inline Place descend(DictNode& root, Path::Iterator key, Path::Iterator end) {
  for (DictNode* node = &root;;) {
    const int position = node->find(*key);
    Value* value = position == kAbsent ? nullptr : &node->values[position];
    Path::Iterator next = key;
    if (++next == end) return {node, key, position, true, value};
    const TensorDict* child = value ? value->get_if<TensorDict>() : nullptr;
    if (!child) return {node, key, position, false, nullptr};
    node = &node_of(*child);
    key = next;
  }
}

[[nodiscard]] inline Place descend(DictNode& root, const Path& path) {
  if (path.empty()) fail("Path", "a path needs at least one key");
  return descend(root, path.begin(), path.end());
}

/// As `under_key`, for a whole path.
template <class Work>
decltype(auto) under_path(const Path& path, const Work& work) {
  try {
    return work();
  } catch (Error& error) {
    error.add_outer_key(path.join());
    throw;
  }
}

/// Calls `visit(place)` for the entry at the rest of a path, in each member of a lazy stack that has it.
template <class Visit>
void for_each_holder(const Place& place, Path::Iterator end, const Visit& visit) {
  if (place.value) visit(place);
  if (!place.node->is_lazy()) return;
  for (const Value& member : place.node->values) {
    for_each_holder(descend(node_of(member.dict()), place.key, end), end, visit);
  }
}

}  // namespace tdict::detail
