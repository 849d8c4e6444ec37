#include "dict/lazy.hpp"

#include "dict/join.hpp"
#include "tdict/dict_ops.hpp"

namespace tdict {
namespace detail {
namespace {

/// The members' dicts under one key. If their own batch shapes differ, the members' is the one they share.
TensorDict stack_children(const DictNode& lazy, SmallVector<Value, 3> children) {
  const auto is_like_first = [&](const Value& child) { return child.shape() == children[0].shape(); };
  if (!std::ranges::all_of(children, is_like_first)) {
    for (Value& child : children) child = child.dict().with_batch_shape(lazy.member(0).shape());
  }
  const Shape batch = splice(children[0].shape(), lazy.stack_dim, 0, {lazy.size()});
  check_shape("get", batch);
  TensorDict stacked = make_lazy(batch, lazy.stack_dim, std::move(children));
  inherit_names(node_of(stacked), lazy, same_dims(lazy.batch.size()));
  return stacked;
}

const DictNode& lazy_node(std::string_view operation, const TensorDict& dict) {
  if (!dict.is_lazy()) fail(operation, "the dict is not a lazy stack");
  return node_of(dict);
}

}  // namespace

TensorDict make_lazy(Dims batch, int stack_dim, SmallVector<Value, 3> members) {
  auto node = Ref<DictNode>::make(batch);
  node->stack_dim = stack_dim;
  node->values = std::move(members);
  return TensorDict(std::move(node));
}

Value child_of(const DictNode& node, std::string_view key, Leaves leaves) {
  if (!node.is_lazy()) {
    const int position = node.find(key);
    return position == kAbsent ? Value() : node.values[position];
  }
  SmallVector<Value, 3> parts;
  for (const Value& member : node.values) {
    if (!parts.emplace_back(child_of(node_of(member.dict()), key, leaves)).has_value()) return {};
  }

  const Value* leaf =
      std::ranges::find_if(parts, [](const Value& part) { return !part.get_if<TensorDict>(); });
  if (leaf == parts.end()) return stack_children(node, std::move(parts));
  if (leaves == Leaves::Any) return *leaf;
  return join(Joining{"get", true, node.stack_dim}, Span<Value>(parts));
}

TensorDict common_entries(const DictNode& lazy, Leaves leaves) {
  TensorDict common(lazy.batch);

  for (const std::string& key : lazy.member(0).keys()) {
    Value value = under_key(key, [&] { return child_of(lazy, key, leaves); });
    if (value.has_value()) node_of(common).append(key, std::move(value));
  }
  return common;
}

Value part_for_member(const DictNode& lazy, int member, const Value& value) {
  return take(value, Selection(Dims(lazy.batch).first(lazy.stack_dim + 1)).select(lazy.stack_dim, member));
}

}  // namespace detail

TensorDict lazy_stack(Span<TensorDict> members, std::int64_t dim) {
  const auto joining = detail::Joining::of("lazy_stack", members, dim);
  SmallVector<Value, 3> values;
  for (const TensorDict& member : members) values.emplace_back(member);
  TensorDict stacked = detail::make_lazy(joining.shape(members), joining.dim, std::move(values));
  detail::inherit_joined_names(stacked, joining, members[0]);
  return stacked;
}

bool TensorDict::is_lazy() const { return node_->is_lazy(); }

int TensorDict::stack_dim() const { return detail::lazy_node("stack_dim", *this).stack_dim; }

std::vector<TensorDict> TensorDict::members() const {
  std::vector<TensorDict> members;
  for (const Value& member : detail::lazy_node("members", *this).values) members.push_back(member.dict());
  return members;
}

TensorDict TensorDict::to_dense() const {
  if (!is_lazy()) {
    return detail::rebuild(*node_, shape(), [&](int position) {
      const auto* child = node_->values[position].get_if<TensorDict>();
      return child ? child->to_dense() : node_->values[position];
    });
  }

  TensorDict dense = detail::join({"to_dense", true, node_->stack_dim}, Span<Value>(node_->values)).dict();
  detail::inherit_names(*dense.node_, *node_, detail::same_dims(rank()));
  return dense;
}

}  // namespace tdict
