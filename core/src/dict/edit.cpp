// Adding, replacing and removing entries. Everything is checked before anything changes.
#include <iomanip>

#include "dict/lazy.hpp"
#include "dict/place.hpp"

namespace tdict {
namespace detail {
namespace {

void check_unlocked(std::string_view operation, const DictNode& node) {
  if (node.locked) fail(operation, "the dict is locked; write in place, or unlock it first");
}

/// Throws if `tree` contains `parent`, or is more than `room` levels deep.
void check_nesting(std::string_view operation, const DictNode& tree, const DictNode& parent, int room) {
  if (&tree == &parent) fail(operation, "a dict cannot be nested in itself");
  if (room <= 0) fail(operation, "dicts can be nested only ", kMaxDepth, " deep");
  for (const Value& value : tree.values) {
    if (const auto* child = value.get_if<TensorDict>()) {
      check_nesting(operation, node_of(*child), parent, room - 1);
    }
  }
}

/// Throws unless `node` can hold `value`. A single non-tensor value is broadcast to the batch.
void admit(std::string_view operation, const DictNode& node, Value& value) {
  check_unlocked(operation, node);
  if (!value.has_value()) fail(operation, "the value is empty");
  if (const auto* data = value.get_if<NonTensor>(); data && data->rank() == 0 && !node.batch.empty()) {
    value = data->expand(node.batch);
  }
  check_batch(operation, value.shape(), node.batch);
}

/// An empty dict to be nested in `parent`.
TensorDict new_child(const DictNode& parent) {
  TensorDict child(Ref<DictNode>::make(parent.batch));
  if (parent.annotations) inherit_names(node_of(child), parent, same_dims(parent.batch.size()));
  return child;
}

/// A change that is allowed: `value` goes to `place`, below new dicts for any keys that are left.
struct Assignment {
  void commit(Path::Iterator end) {
    if (place.value) {
      *place.value = std::move(value);
      return;
    }
    DictNode* node = place.node;
    Path::Iterator key = place.key;
    for (Path::Iterator next = key; ++next != end; key = next) {
      TensorDict child = new_child(*node);
      DictNode* const inner = &node_of(child);
      node->bind(*key, std::move(child));
      node = inner;
    }
    node->bind(*key, std::move(value));
  }

  Place place;
  Value value;
};

/// There is one assignment, or one for each member of a lazy stack on the way.
void plan_set(std::string_view operation, SmallVector<Assignment, 1>& plan, const Place& place,
              const Path& path, Value value) {
  const DictNode& node = *place.node;
  admit(operation, node, value);
  if (!place.is_last && place.position != kAbsent) {
    fail(operation, std::quoted(*place.key), " is ", node.values[place.position].kind(), ", not a dict");
  }
  if (const auto* dict = value.get_if<TensorDict>()) {
    check_nesting(operation, node_of(*dict), node, kMaxDepth - path.size());
  }
  if (!node.is_lazy()) return plan.push_back({place, std::move(value)});
  for (int i = 0; i < node.size(); ++i) {
    plan_set(operation, plan, descend(node_of(node.member(i)), place.key, path.end()), path,
             unshared(part_for_member(node, i, value)));
  }
}

void assign(std::string_view operation, DictNode& root, const Path& path, Value&& value) {
  const Place place = descend(root, path);
  SmallVector<Assignment, 1> plan;
  under_path(path, [&] { plan_set(operation, plan, place, path, std::move(value)); });
  for (Assignment& assignment : plan) assignment.commit(path.end());
}

/// Each member of a lazy stack moves its own entry. `source` and `target` are the rests of the two paths.
void plan_rename(SmallVector<Assignment, 1>& plan, DictNode& node, const Path& from, Path::Iterator source,
                 const Path& to, Path::Iterator target) {
  if (node.is_lazy()) {
    for (int i = 0; i < node.size(); ++i)
      plan_rename(plan, node_of(node.member(i)), from, source, to, target);
    return;
  }
  const Place old_place = descend(node, source, from.end());
  const Place new_place = descend(node, target, to.end());
  if (new_place.value) fail("rename", "there already is an entry ", to);
  if (old_place.node->is_lazy() || new_place.node->is_lazy()) {
    const std::string_view key = *source;
    if (key != *target || ++source == from.end() || ++target == to.end()) {
      fail("rename", "an entry cannot move into or out of a lazy stack");
    }
    return plan_rename(plan, node_of(node.values[node.find(key)].dict()), from, source, to, target);
  }
  under_path(from, [&] { check_unlocked("rename", *old_place.node); });
  under_path(to, [&] { plan_set("rename", plan, new_place, to, *old_place.value); });
}

/// One entry of an `update`. It holds its target and its key, which an earlier binding may unlink.
struct Binding {
  TensorDict target;
  Ref<KeyTable> keys;
  int position;
  Value value;
};

void plan_update(SmallVector<Binding, 8>& plan, const TensorDict& target, const TensorDict& source) {
  const DictNode& into = node_of(target);
  const DictNode& from = node_of(source);
  if (into.is_lazy()) {
    const Value whole = starts_with(from.batch, into.batch) ? source : source.with_batch_shape(into.batch);
    return into.for_each(
        [&](int i) { plan_update(plan, into.member(i), part_for_member(into, i, whole).dict()); });
  }
  if (from.is_lazy()) return plan_update(plan, target, source.to_dense());

  from.for_each([&](int position) {
    const int own = into.find_key_of(from, position);
    const auto* existing = own == kAbsent ? nullptr : into.values[own].get_if<TensorDict>();
    const auto* nested = from.values[position].get_if<TensorDict>();
    if (existing && nested) return plan_update(plan, *existing, *nested);
    // A new dict is copied, so that the two trees do not end up sharing structure.
    plan.push_back({target, from.keys, position, unshared(from.values[position])});
    admit("update", into, plan.back().value);
  });
}

void erase_path(DictNode& root, const Path& path) {
  for_each_holder(descend(root, path), path.end(), [](const Place& place) {
    *place.value = Value();
    place.node->drop_empty();
  });
}

}  // namespace
}  // namespace detail

TensorDict::TensorDict(Dims batch_shape, std::initializer_list<Item> items) : TensorDict(batch_shape) {
  for (const Item& item : items) {
    if (item.nested_) {
      set(item.path_, detail::under_path(item.path_, [&] { return TensorDict(batch_shape, item.items_); }));
    } else {
      set(item.path_, item.value_);
    }
  }
}

TensorDict& TensorDict::set(const Path& path, Value value) {
  detail::assign("set", *node_, path, std::move(value));
  return *this;
}

TensorDict& TensorDict::update(const TensorDict& other) {
  SmallVector<detail::Binding, 8> plan;
  detail::plan_update(plan, *this, other);
  for (auto& [target, keys, position, value] : plan) target.node_->bind((*keys)[position], std::move(value));
  return *this;
}

Value TensorDict::pop(const Path& path) {
  Value value = find(path);
  if (!value.has_value()) detail::fail("pop", "there is no entry ", path);
  detail::under_path(path, [&] {
    for_each_holder(descend(*node_, path), path.end(),
                    [](const detail::Place& place) { detail::check_unlocked("pop", *place.node); });
  });
  detail::erase_path(*node_, path);
  return value;
}

TensorDict& TensorDict::rename(const Path& from, const Path& to) {
  if (!contains(from)) detail::fail("rename", "there is no entry ", from);
  if (contains(to)) detail::fail("rename", "there already is an entry ", to);
  SmallVector<detail::Assignment, 1> plan;
  detail::plan_rename(plan, *node_, from, from.begin(), to, to.begin());
  for (detail::Assignment& assignment : plan) assignment.commit(to.end());
  detail::erase_path(*node_, from);
  return *this;
}

}  // namespace tdict
