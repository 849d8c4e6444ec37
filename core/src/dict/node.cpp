// A node's entries, its lock and its dimension names.
#include "dict/node.hpp"

#include <iomanip>
#include <numeric>

namespace tdict {
namespace detail {
namespace {

template <class Visit>
void for_each_child(const DictNode& node, const Visit& visit) {
  for (const Value& value : node.values) {
    if (const auto* child = value.get_if<TensorDict>()) visit(node_of(*child));
  }
}

KeyTable& own_keys(DictNode& node) {
  if (!node.keys) node.keys = Ref<KeyTable>::make();
  if (!node.keys->unique()) node.keys = Ref<KeyTable>::make(*node.keys);
  return *node.keys;
}

void lock_tree(DictNode& node) {
  if (std::exchange(node.locked, true)) return;
  for_each_child(node, [](DictNode& child) {
    ++child.locked_parents;
    lock_tree(child);
  });
}

void unlock_tree(DictNode& node) {
  if (!std::exchange(node.locked, false)) return;
  for_each_child(node, [](DictNode& child) {
    if (--child.locked_parents == 0) unlock_tree(child);
  });
}

/// Replaces the first names.
void put_names(DictNode& node, const std::vector<std::string>& names) {
  std::vector<std::string>& own = own_annotations(node).names;
  own.resize(node.batch.size());
  std::ranges::copy(names, own.begin());
}

void check_distinct(std::string_view operation, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (!name.empty() && std::ranges::count(names, name) > 1)
      fail(operation, std::quoted(name), " is used twice");
  }
}

/// Calls `visit(nested node, the names that it gets)` throughout the tree.
template <class Visit>
void spread_names(const DictNode& node, std::vector<std::string> names, const Visit& visit) {
  if (node.is_lazy() && node.stack_dim < std::ssize(names)) names.erase(names.begin() + node.stack_dim);
  for_each_child(node, [&](DictNode& child) {
    visit(child, names);
    spread_names(child, names, visit);
  });
}

void check_inherited_names(const DictNode& node, std::vector<std::string> names) {
  if (!node.annotations) return;
  const std::vector<std::string>& own = node.annotations->names;
  for (std::size_t dim = names.size(); dim < own.size(); ++dim) names.push_back(own[dim]);
  check_distinct("set_names", names);
}

}  // namespace

DictNode::~DictNode() {
  if (locked) for_each_child(*this, [](DictNode& child) { --child.locked_parents; });
}

void DictNode::bind(std::string_view name, Value value) {
  const int position = find(name);
  if (position == kAbsent) return append(name, std::move(value));
  values[position] = std::move(value);
}

void DictNode::append(std::string_view name, Value value) {
  values.reserve(size() + 1);
  own_keys(*this).push_back(name);
  values.emplace_back(std::move(value));
}

void DictNode::drop_empty() {
  if (std::ranges::all_of(values, &Value::has_value)) return;
  auto kept = Ref<KeyTable>::make();
  for (int position = 0; position < size(); ++position) {
    if (values[position].has_value()) kept->push_back(key(position));
  }
  keys = std::move(kept);
  values.resize(std::ranges::remove(values, false, &Value::has_value).begin() - values.begin());
}

Annotations& own_annotations(DictNode& node) {
  node.annotations = node.annotations ? Ref<Annotations>::make(*node.annotations) : Ref<Annotations>::make();
  return *node.annotations;
}

void name_node(std::string_view operation, DictNode& node, const std::vector<std::string>& names) {
  if (std::ssize(names) != node.batch.size()) {
    fail(operation, names.size(), " names do not fit the batch shape ", node.batch);
  }
  check_distinct(operation, names);
  put_names(node, names);
}

void inherit_names(DictNode& node, const DictNode& source, Dims origins) {
  if (!source.annotations || source.annotations->names.empty()) return;
  std::vector<std::string> names(node.batch.size());
  for (int dim = 0; dim < origins.size(); ++dim) {
    if (origins[dim] >= 0) names[dim] = source.annotations->names[origins[dim]];
  }
  put_names(node, names);
}

Shape same_dims(std::int64_t count) {
  Shape origins;
  origins.resize(count);
  std::iota(origins.begin(), origins.end(), 0);
  return origins;
}

}  // namespace detail

using detail::fail;

TensorDict::TensorDict(Dims batch_shape) {
  detail::check_shape("TensorDict", batch_shape);
  node_ = detail::Ref<detail::DictNode>::make(batch_shape);
}

Dims TensorDict::shape() const { return node_->batch; }

TensorDict& TensorDict::lock() {
  detail::lock_tree(*node_);
  return *this;
}

TensorDict& TensorDict::unlock() {
  if (node_->locked_parents > 0) fail("unlock", "the dict is part of a locked one; unlock that instead");
  detail::unlock_tree(*node_);
  return *this;
}

bool TensorDict::is_locked() const { return node_->locked; }

std::vector<std::string> TensorDict::names() const {
  std::vector<std::string> names =
      node_->annotations ? node_->annotations->names : std::vector<std::string>();
  names.resize(rank());
  return names;
}

TensorDict& TensorDict::set_names(const std::vector<std::string>& names) {
  if (std::ssize(names) == rank()) detail::spread_names(*node_, names, detail::check_inherited_names);
  detail::name_node("set_names", *node_, names);
  detail::spread_names(*node_, names, detail::put_names);
  return *this;
}

int TensorDict::dim(std::string_view name) const {
  const std::vector<std::string> known = names();
  const auto found = std::ranges::find(known, name);
  if (name.empty() || found == known.end()) {
    fail("dim", "no dimension of ", shape(), " is named ", std::quoted(name));
  }
  return static_cast<int>(found - known.begin());
}

}  // namespace tdict
