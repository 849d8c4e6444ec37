// New trees that share the leaves of an existing one.
#include <iomanip>

#include "dict/lazy.hpp"
#include "dict/place.hpp"

namespace tdict {
namespace {

using detail::DictNode;
using detail::fail;
using detail::kAbsent;
using detail::node_of;

template <class Function>
TensorDict map_members(const DictNode& lazy, const Function& function) {
  return rebuild(lazy, lazy.batch, [&](int i) { return function(lazy.member(i)); });
}

/// Copies the entry at the rest of a path from `source` to `target`, which began as its `empty_copy`.
/// Returns whether there was one.
bool copy_path(const DictNode& source, DictNode& target, Path::Iterator key, Path::Iterator end) {
  if (source.is_lazy()) {
    bool found = false;
    for (int i = 0; i < source.size(); ++i) {
      found |= copy_path(node_of(source.member(i)), node_of(target.member(i)), key, end);
    }
    return found;
  }
  const std::string_view name = *key;
  const int position = source.find(name);
  if (position == kAbsent) return false;
  if (++key == end) {
    target.bind(name, detail::unshared(source.values[position]));
    return true;
  }
  const auto* child = source.values[position].get_if<TensorDict>();
  if (!child) return false;
  const int own = target.find(name);
  TensorDict copy = own == kAbsent ? child->empty_copy() : target.values[own].dict();
  if (!copy_path(node_of(*child), node_of(copy), key, end)) return false;
  if (own == kAbsent) target.append(name, std::move(copy));
  return true;
}

void drop_empty_values(DictNode& node) {
  node.drop_empty();
  for (const Value& value : node.values) {
    if (const auto* child = value.get_if<TensorDict>()) drop_empty_values(node_of(*child));
  }
}

void flatten_into(DictNode& flat, const TensorDict& dict, std::string& prefix, std::string_view separator) {
  if (dict.is_lazy()) return flatten_into(flat, dict.to_dense(), prefix, separator);
  const DictNode& node = node_of(dict);
  const std::size_t length = prefix.size();
  node.for_each([&](int position) {
    prefix.resize(length);
    prefix += node.key(position);
    if (const auto* child = node.values[position].get_if<TensorDict>()) {
      return flatten_into(flat, *child, prefix += separator, separator);
    }
    if (prefix.size() > kMaxKeyBytes) {
      fail("flatten_keys", "the joined key is longer than ", kMaxKeyBytes, " bytes");
    }
    if (flat.find(prefix) != kAbsent) {
      fail("flatten_keys", "another entry also becomes ", std::quoted(prefix));
    }
    flat.append(prefix, node.values[position]);
  });
}

}  // namespace

Value detail::unshared(const Value& value) {
  const auto* dict = value.get_if<TensorDict>();
  return dict ? dict->shallow_copy() : value;
}

TensorDict TensorDict::shallow_copy() const {
  return rebuild(*node_, node_->batch,
                 [&](int position) { return detail::unshared(node_->values[position]); });
}

TensorDict TensorDict::with_batch_shape(Dims batch_shape) const {
  constexpr std::string_view kName = "with_batch_shape";
  detail::check_shape(kName, batch_shape);
  const int stack_dim = node_->stack_dim;
  if (is_lazy() && (stack_dim >= batch_shape.size() || batch_shape[stack_dim] != node_->size())) {
    fail(kName, batch_shape, " lacks dimension ", stack_dim, " of the lazy stack ", shape());
  }
  const Shape inner = is_lazy() ? detail::splice(batch_shape, stack_dim, 1, {}) : Shape(batch_shape);

  TensorDict result = rebuild(*node_, batch_shape, [&](int position) -> Value {
    const Value& value = node_->values[position];
    const auto* child = value.get_if<TensorDict>();
    if (child && (is_lazy() || !starts_with(child->shape(), inner))) return child->with_batch_shape(inner);
    // A single value has no shape of its own, only that of the batch that it was given to.
    if (const auto* data = value.get_if<NonTensor>(); data && data->is_broadcast()) {
      return NonTensor(data->value()).expand(inner);
    }
    detail::check_batch(kName, value.shape(), inner);
    return detail::unshared(value);
  });
  inherit_names(*result.node_, *node_, detail::same_dims(std::min(rank(), result.rank())));
  return result;
}

TensorDict TensorDict::empty_copy() const {
  if (is_lazy()) return map_members(*node_, [](const TensorDict& member) { return member.empty_copy(); });
  auto copy = detail::Ref<DictNode>::make(node_->batch);
  copy->annotations = node_->annotations;
  return TensorDict(std::move(copy));
}

TensorDict TensorDict::skeleton() const {
  if (is_lazy()) return map_members(*node_, [](const TensorDict& member) { return member.skeleton(); });
  TensorDict result = empty_copy();
  for (int i = 0; i < node_->size(); ++i) {
    if (const auto* child = node_->values[i].get_if<TensorDict>()) {
      result.node_->append(node_->key(i), child->skeleton());
    }
  }
  return result;
}

TensorDict TensorDict::select_keys(Span<Path> paths, Missing missing) const {
  TensorDict result = empty_copy();
  for (const Path& path : paths) {
    const bool found = !path.empty() && copy_path(*node_, *result.node_, path.begin(), path.end());
    if (!found && missing == Missing::Throw) fail("select_keys", "there is no entry ", path);
  }
  return result;
}

TensorDict TensorDict::exclude_keys(Span<Path> paths) const {
  TensorDict result = shallow_copy();
  for (const Path& path : paths) {
    for_each_holder(descend(*result.node_, path), path.end(),
                    [](const detail::Place& place) { *place.value = Value(); });
  }
  drop_empty_values(*result.node_);
  return result;
}

TensorDict TensorDict::flatten_keys(std::string_view separator) const {
  if (is_lazy()) {
    return map_members(*node_, [&](const TensorDict& member) { return member.flatten_keys(separator); });
  }
  TensorDict flat = empty_copy();
  std::string prefix;
  flatten_into(*flat.node_, *this, prefix, separator);
  return flat;
}

TensorDict TensorDict::unflatten_keys(std::string_view separator) const {
  if (is_lazy()) {
    return map_members(*node_, [&](const TensorDict& member) { return member.unflatten_keys(separator); });
  }
  TensorDict nested = empty_copy();
  for (int i = 0; i < node_->size(); ++i) {
    const Path path = Path::split(node_->key(i), separator);
    const detail::Place place = descend(*nested.node_, path);
    if (place.position != kAbsent || place.node->is_lazy()) {
      fail("unflatten_keys", std::quoted(node_->key(i)), " collides with another entry at ",
           std::quoted(*place.key));
    }
    nested.set(path, detail::unshared(node_->values[i]));
  }
  return nested;
}

}  // namespace tdict
