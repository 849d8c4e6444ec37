#include "tdict/vmap.hpp"

#include "dict/node.hpp"
#include "dict/non_tensor_impl.hpp"
#include "tensor/layout.hpp"

namespace tdict::detail {
namespace {

// The number of mapped calls that this thread is inside. The innermost owns the last hidden dimension.
thread_local int map_depth = 0;

/// Moves visible dimension `dim` to hidden position `level`.
Tensor hide(const Tensor& tensor, int dim, int level) {
  const TensorImpl& base = tensor.impl();
  if (base.hidden > level) fail("vmap", "an argument was kept from another call of vmap");
  const int rank = level + tensor.rank();
  if (rank > kMaxRank) {
    fail("vmap", "shape ", tensor.shape(), " would get more than ", kMaxRank, " dimensions");
  }

  Ref<TensorImpl> view = alias(base, level + 1, rank);
  for (int outer = 0; outer < level; ++outer) {
    outer < base.hidden ? view->set(outer, base.sizes()[outer], base.strides()[outer])
                        : view->set(outer, 1, 0);
  }
  for (int own = 0; own < tensor.rank(); ++own) {
    view->set(level + (own == dim  ? 0
                       : own < dim ? own + 1
                                   : own),
              tensor.shape()[own], tensor.strides()[own]);
  }
  return Tensor(std::move(view));
}

/// Moves hidden position `level`, broadcast to `size` if need be, to visible dimension `dim`.
Tensor reveal(const Tensor& tensor, int dim, int level, std::int64_t size) {
  const TensorImpl& base = tensor.impl();
  const bool mapped = base.hidden > level && base.sizes()[level] != 1;
  if (base.hidden > level + 1 || (mapped && base.sizes()[level] != size)) {
    fail("vmap", "a result was kept from another call of vmap");
  }
  // A result that depends on no outer map is an ordinary tensor again.
  int hidden = std::min<int>(base.hidden, level);
  while (hidden > 0 && base.sizes()[hidden - 1] == 1) --hidden;

  Ref<TensorImpl> view = alias(base, hidden, hidden + tensor.rank() + 1);
  for (int outer = 0; outer < hidden; ++outer) view->set(outer, base.sizes()[outer], base.strides()[outer]);
  for (int own = 0; own < tensor.rank(); ++own) {
    view->set(hidden + (own < dim ? own : own + 1), tensor.shape()[own], tensor.strides()[own]);
  }
  view->set(hidden + dim, size, mapped ? base.strides()[level] : 0);
  check_shape("vmap", view->sizes());
  return Tensor(std::move(view));
}

/// Applies `move` to every leaf. `edit(sizes, new entry)` does the same to a batch shape.
template <class Move, class Edit>
TensorDict move_batch_dim(const TensorDict& dict, std::int64_t size, const Move& move, const Edit& edit) {
  const DictNode& node = node_of(dict);
  if (node.is_lazy()) return move_batch_dim(dict.to_dense(), size, move, edit);
  const Shape batch = edit(node.batch, size);
  if (batch.size() > node.batch.size()) check_shape("vmap", batch);
  TensorDict result = rebuild(node, batch, [&](int position) -> Value {
    const Value& value = node.values[position];
    if (const auto* tensor = value.get_if<Tensor>()) return move(*tensor);
    if (const auto* child = value.get_if<TensorDict>()) return move_batch_dim(*child, size, move, edit);
    return rearranged(value.non_tensor(), move);
  });
  if (node.annotations) inherit_names(node_of(result), node, edit(same_dims(dict.rank()), Selection::kNew));
  return result;
}

}  // namespace

MappedCall::MappedCall(Span<InDim> in_dims, std::size_t arguments, std::int64_t out_dim)
    : in_dims_(in_dims), out_dim_(out_dim), level_(map_depth) {
  if (!in_dims.empty() && std::cmp_not_equal(in_dims.size(), arguments)) {
    fail("vmap", "there are ", in_dims.size(), " in_dims for ", arguments, " arguments");
  }
  ++map_depth;
}

MappedCall::~MappedCall() { --map_depth; }

std::optional<int> MappedCall::mapped_dim(Dims shape, std::size_t position) {
  const InDim wanted = in_dims_.empty() ? 0 : in_dims_[position];
  if (!wanted) return std::nullopt;
  const int dim = resolve_dim("vmap", *wanted, shape);
  if (size_ && *size_ != shape[dim]) {
    fail("vmap", "dimension ", dim, " of argument ", position, ", of shape ", shape, ", is not of size ",
         *size_, " like the mapped dimensions before it");
  }
  size_ = shape[dim];
  return dim;
}

void MappedCall::check_unmapped(std::size_t position) const {
  if (!in_dims_.empty() && in_dims_[position]) {
    fail("vmap", "argument ", position, " is not a tensor, a dict or a record, so it cannot be mapped");
  }
}

void MappedCall::check_entered() const {
  if (!size_) fail("vmap", "at least one argument must be mapped");
}

Tensor MappedCall::enter(const Tensor& argument, std::size_t position) {
  const std::optional<int> dim = mapped_dim(argument.shape(), position);
  return dim ? hide(argument, *dim, level_) : argument;
}

TensorDict MappedCall::enter(const TensorDict& argument, std::size_t position) {
  const std::optional<int> dim = mapped_dim(argument.shape(), position);
  // A copy, or a keyed module would leave its mapped outputs in the caller's dict.
  if (!dim) return argument.shallow_copy();
  return move_batch_dim(
      argument, *size_, [&](const Tensor& leaf) { return hide(leaf, *dim, level_); },
      [&](Dims sizes, std::int64_t /*added*/) { return splice(sizes, *dim, 1, {}); });
}

Tensor MappedCall::leave(const Tensor& result) const {
  return reveal(result, resolve_dim("vmap", out_dim_, result.shape(), 1), level_, *size_);
}

TensorDict MappedCall::leave(const TensorDict& result) const {
  const int dim = resolve_dim("vmap", out_dim_, result.shape(), 1);
  return move_batch_dim(
      result, *size_, [&](const Tensor& leaf) { return reveal(leaf, dim, level_, *size_); },
      [&](Dims sizes, std::int64_t added) { return splice(sizes, dim, 0, {added}); });
}

}  // namespace tdict::detail
