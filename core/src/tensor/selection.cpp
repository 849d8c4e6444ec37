#include "tdict/detail/selection.hpp"

#include "base/fail.hpp"
#include "tensor/picks.hpp"

namespace tdict::detail {

Shape Selection::sizes() const {
  Shape shape;
  for (const Axis& axis : axes_) shape.push_back(axis.size);
  return shape;
}

int Selection::resolve(std::string_view operation, std::int64_t dim, int added) const {
  if (dim >= 0 && dim < axes_.size() + added) return static_cast<int>(dim);
  return resolve_dim(operation, dim, sizes(), added);
}

int Selection::axis_of(int source) const {
  const Axis* found = std::ranges::find(axes_, source, &Axis::source);
  return found == axes_.end() ? kNew : static_cast<int>(found - axes_.begin());
}

void Selection::slice(int dim, std::int64_t start, std::int64_t length, std::int64_t step) {
  Axis& axis = axes_[dim];
  // A start or a step that selects nothing is left out; it could point outside the storage, or overflow.
  if (length > 0 && axis.source != kNew) starts_[axis.source] += start * axis.step;
  if (length > 1) axis.step *= step;
  axis.size = length;
}

void Selection::drop(int dim, std::int64_t position) {
  slice(dim, position, 1, 1);
  axes_.erase(dim);
}

Selection& Selection::select(std::int64_t dim, std::int64_t position) {
  const int axis = resolve("select", dim);
  const std::int64_t size = axes_[axis].size;
  if (position < -size || position >= size) {
    fail("select", "position ", position, " is out of range for dimension ", dim, " of ", sizes());
  }
  drop(axis, position < 0 ? position + size : position);
  return *this;
}

Selection& Selection::narrow(std::int64_t dim, std::int64_t start, std::int64_t length) {
  const int axis = resolve("narrow", dim);
  const std::int64_t size = axes_[axis].size;
  const std::int64_t first = start < 0 ? start + size : start;
  if (first < 0 || length < 0 || length > size - first) {
    fail("narrow", length, " positions from ", start, " do not fit dimension ", dim, " of ", sizes());
  }
  slice(axis, first, length, 1);
  return *this;
}

Selection& Selection::permute(Dims order) {
  SmallVector<Axis, 6> after;
  std::uint64_t seen = 0;
  for (const std::int64_t dim : order) {
    const int axis = resolve("permute", dim);
    seen |= std::uint64_t{1} << axis;
    after.push_back(axes_[axis]);
  }
  if (order.size() != axes_.size() || std::popcount(seen) != axes_.size()) {
    fail("permute", order, " does not name each dimension of ", sizes(), " once");
  }
  axes_ = std::move(after);
  return *this;
}

Selection& Selection::transpose(std::int64_t a, std::int64_t b) {
  std::swap(axes_[resolve("transpose", a)], axes_[resolve("transpose", b)]);
  return *this;
}

Selection& Selection::move_dim(std::int64_t from, std::int64_t to) {
  const int source = resolve("move_dim", from);
  const int target = resolve("move_dim", to);
  const Axis axis = axes_[source];
  axes_.erase(source);
  axes_.insert(target, axis);
  return *this;
}

Selection& Selection::squeeze() {
  for (int dim = axes_.size() - 1; dim >= 0; --dim) squeeze(dim);
  return *this;
}

Selection& Selection::squeeze(std::int64_t dim) {
  if (const int axis = resolve("squeeze", dim); axes_[axis].size == 1) drop(axis, 0);
  return *this;
}

Selection& Selection::unsqueeze(std::int64_t dim) {
  axes_.insert(resolve("unsqueeze", dim, 1), {1, 0, kNew});
  grows_ = true;
  return *this;
}

Selection& Selection::expand(Dims shape) {
  const Shape before = sizes();
  const std::int64_t added = shape.size() - before.size();
  if (added < 0 || shape.size() > kMaxRank) {
    fail("expand", "shape ", before, " does not broadcast to ", shape);
  }
  for (int dim = 0; dim < shape.size(); ++dim) {
    if (dim < added) unsqueeze(dim);
    Axis& axis = axes_[dim];
    if (shape[dim] == axis.size || (shape[dim] == -1 && dim >= added)) continue;
    if (axis.size != 1) fail("expand", "shape ", before, " does not broadcast to ", shape);
    axis = {shape[dim], 0, axis.source};
  }
  check_shape("expand", sizes());
  grows_ = true;
  return *this;
}

bool Selection::keeps(Dims source) const {
  if (picks_ || axes_.size() != starts_.size()) return false;
  for (int dim = 0; dim < axes_.size(); ++dim) {
    if (axes_[dim].source != dim || axes_[dim].size != source[dim]) return false;
  }
  return true;
}

Shape Selection::result(Dims source) const {
  Shape shape = sizes();
  shape.append(source.from(starts_.size()));
  if (picks_) shape = picks_->result(shape);
  if (grows_) check_shape("index", shape);
  return shape;
}

Shape Selection::origins(Dims source) const {
  Shape origins;
  for (const Axis& axis : axes_) origins.push_back(axis.source);
  for (std::int64_t dim = starts_.size(); dim < source.size(); ++dim) origins.push_back(dim);
  // One flat list only reorders its dimension.
  if (!picks_ || (picks_->lists.size() == 1 && picks_->shape().size() == 1)) return origins;
  origins = picks_->result(origins);
  std::fill_n(&origins[picks_->first], picks_->shape().size(), kNew);
  return origins;
}

bool Selection::picks_along(int dim) const {
  const int axis = axis_of(dim);
  return picks_ && axis >= picks_->first && axis < picks_->first + picks_->lists.size();
}

Selection::Division Selection::divide(Dims source, int dim) const {
  Selection each = *this;
  for (int next = starts_.size(); next <= dim; ++next) {
    each.axes_.push_back({source[next], 1, next});
    each.starts_.push_back(0);
  }
  const int axis = each.axis_of(dim);
  const Axis along = axis == kNew ? Axis{1, 0, dim} : each.axes_[axis];
  const std::int64_t start = each.starts_[dim];

  int result_dim = axis;
  if (axis != kNew) each.axes_.erase(axis);
  if (axis != kNew && picks_ && axis < picks_->first) {
    each.picks_ = Ref<Picks>::make(*picks_);
    --each.picks_->first;
  } else if (axis != kNew && picks_) {
    result_dim += picks_->shape().size() - picks_->lists.size();
  }
  each.starts_.erase(dim);
  for (Axis& other : each.axes_) other.source -= other.source > dim ? 1 : 0;
  return {std::move(each), start, along.step, along.size, result_dim};
}

Selection Selection::pick(std::int64_t position) const {
  Selection one = *this;
  one.picks_ = Ref<Picks>::make(*picks_);
  for (Tensor& list : one.picks_->lists) list = list.select(0, position);
  if (one.picks_->shape().empty()) {
    for (const Tensor& list : one.picks_->lists) one.drop(picks_->first, list.item<std::int64_t>());
    one.picks_ = {};
  }
  return one;
}

}  // namespace tdict::detail
