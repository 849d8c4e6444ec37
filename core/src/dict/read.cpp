// Looking up and listing entries.
#include "dict/lazy.hpp"
#include "dict/place.hpp"

namespace tdict {
namespace {

using detail::DictNode;
using detail::Leaves;

/// Goes on from a lazy stack, which has no entries to point at.
Value find_in_lazy(const detail::Place& place, const Path& path, Leaves leaves) {
  return detail::under_path(path, [&] {
    Path::Iterator key = place.key;
    Value value = child_of(*place.node, *key, leaves);
    while (++key != path.end()) {
      const auto* dict = value.get_if<TensorDict>();
      value = dict ? child_of(detail::node_of(*dict), *key, leaves) : Value();
    }
    return value;
  });
}

bool is_reported(const Value& value, Walk walk) {
  return walk == Walk::All ? value.has_value() : value.has_value() && !value.get_if<TensorDict>();
}

template <class T>
T get_as(const TensorDict& dict, const Path& path, std::string_view wanted) {
  Value value = dict.get(path);
  T* content = value.get_if<T>();
  if (!content) detail::fail("get", path, " is ", value.kind(), ", not ", wanted);
  return std::move(*content);
}

/// Calls `visit(path, value)` for the entries of a tree. Paths are left empty unless `WithPaths`.
template <bool WithPaths, class Visit>
void walk_tree(const DictNode& node, Path& path, Walk walk, Leaves leaves, const Visit& visit) {
  if (node.is_lazy()) {
    return walk_tree<WithPaths>(detail::node_of(common_entries(node, leaves)), path, walk, leaves, visit);
  }
  node.for_each([&](int position) {
    const Value& value = node.values[position];
    if constexpr (WithPaths) path.push_back(node.key(position));
    const auto* child = value.get_if<TensorDict>();
    if (!child || walk == Walk::All) visit(path, value);
    if (child) walk_tree<WithPaths>(detail::node_of(*child), path, walk, leaves, visit);
    if constexpr (WithPaths) path.pop_back(node.key(position));
  });
}

/// Enough room for a listing, unless the tree has lazy stacks. Counting is cheaper than growing.
std::size_t count_entries(const DictNode& node) {
  if (node.is_lazy()) return 0;
  std::size_t count = node.size();
  for (const Value& value : node.values) {
    if (const auto* child = value.get_if<TensorDict>()) count += count_entries(detail::node_of(*child));
  }
  return count;
}

template <class T>
std::vector<T> list_tree(const DictNode& node, Walk walk) {
  constexpr bool kOnlyPaths = std::is_same_v<T, Path>;
  constexpr bool kOnlyValues = std::is_same_v<T, Value>;
  std::vector<T> list;
  list.reserve(count_entries(node));
  const auto add = [&](const Path& path, const Value& value) {
    if constexpr (kOnlyPaths) {
      list.push_back(path);
    } else if constexpr (kOnlyValues) {
      list.push_back(value);
    } else {
      list.emplace_back(path, value);
    }
  };
  Path root;
  walk_tree<!kOnlyValues>(node, root, walk, kOnlyPaths ? Leaves::Any : Leaves::Stacked, add);
  return list;
}

}  // namespace

bool TensorDict::contains(const Path& path, Walk walk) const {
  const detail::Place place = detail::descend(*node_, path);
  if (place.value) return is_reported(*place.value, walk);
  return place.node->is_lazy() && is_reported(find_in_lazy(place, path, Leaves::Any), walk);
}

Value TensorDict::find(const Path& path) const {
  const detail::Place place = detail::descend(*node_, path);
  if (place.value) return *place.value;
  return place.node->is_lazy() ? find_in_lazy(place, path, Leaves::Stacked) : Value();
}

Value TensorDict::get(const Path& path) const {
  Value value = find(path);
  if (!value.has_value()) detail::fail("get", "there is no entry ", path);
  return value;
}

Tensor TensorDict::tensor(const Path& path) const { return get_as<Tensor>(*this, path, "a tensor"); }

TensorDict TensorDict::dict(const Path& path) const { return get_as<TensorDict>(*this, path, "a dict"); }

NonTensor TensorDict::non_tensor(const Path& path) const {
  return get_as<NonTensor>(*this, path, "a non-tensor value");
}

std::vector<std::string> TensorDict::keys() const {
  if (is_lazy()) return common_entries(*node_, Leaves::Any).keys();
  if (!node_->keys) return {};
  return {node_->keys->begin(), node_->keys->end()};
}

std::vector<Value> TensorDict::values() const {
  if (is_lazy()) return common_entries(*node_, Leaves::Stacked).values();
  return {node_->values.begin(), node_->values.end()};
}

std::vector<std::pair<std::string, Value>> TensorDict::items() const {
  if (is_lazy()) return common_entries(*node_, Leaves::Stacked).items();
  std::vector<std::pair<std::string, Value>> items;
  items.reserve(node_->size());
  for (int i = 0; i < node_->size(); ++i) items.emplace_back(node_->key(i), node_->values[i]);
  return items;
}

std::vector<Path> TensorDict::nested_keys(Walk walk) const { return list_tree<Path>(*node_, walk); }

std::vector<Value> TensorDict::nested_values(Walk walk) const { return list_tree<Value>(*node_, walk); }

std::vector<std::pair<Path, Value>> TensorDict::nested_items(Walk walk) const {
  return list_tree<std::pair<Path, Value>>(*node_, walk);
}

}  // namespace tdict
