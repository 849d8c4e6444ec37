#include <cmath>
#include <iomanip>
#include <unordered_map>

#include "dict/non_tensor_impl.hpp"
#include "tdict/creation.hpp"
#include "tensor/picks.hpp"
#include "tensor/write.hpp"

namespace tdict {
namespace detail {
namespace {

NonTensor broadcast_to(Dims shape, const NonTensor& data) {
  return NonTensor(Ref<NonTensorImpl>::make(shape, data.handle()->table));
}

NonTensor from_table(Ref<DatumTable> table, const Tensor& positions) {
  return NonTensor(Ref<NonTensorImpl>::make(positions.shape(), std::move(table), positions));
}

Tensor positions_of(const NonTensor& data) {
  return data.is_broadcast() ? scalar(0).expand(data.shape()) : data.handle()->positions;
}

/// Appends the values that `data` uses to `table`, and returns a new tensor of their positions there.
Tensor append_to(DatumTable& table, const NonTensor& data) {
  Tensor positions = positions_of(data).clone();
  auto* position = reinterpret_cast<std::int64_t*>(positions.impl().data);
  std::unordered_map<std::int64_t, std::int64_t> moved;
  for (std::int64_t left = product(positions.impl().sizes()); left > 0; --left, ++position) {
    const auto [entry, is_new] = moved.try_emplace(*position, std::ssize(table.data));
    if (is_new) table.data.push_back(data.handle()->table->data[*position]);
    *position = entry->second;
  }
  return positions;
}

/// A copy that shares nothing and holds only the values in use.
NonTensor compacted(const NonTensor& data) {
  const auto table = Ref<DatumTable>::make();
  return from_table(table, append_to(*table, data));
}

bool same_datum(const Datum& a, const Datum& b) {
  const auto is_nan = [](const Datum& x) {
    return std::holds_alternative<double>(x) && std::isnan(std::get<double>(x));
  };
  return a == b || (is_nan(a) && is_nan(b));
}

bool broadcast_alike(const NonTensor& a, const NonTensor& b) {
  return a.is_broadcast() && b.is_broadcast() && same_datum(a.value(), b.value());
}

}  // namespace

NonTensor rearranged(const NonTensor& data, FunctionRef<Tensor(const Tensor&)> rearrange) {
  const Tensor positions = rearrange(positions_of(data));
  return data.is_broadcast() ? broadcast_to(positions.shape(), data)
                             : from_table(data.handle()->table, positions);
}

NonTensor take(const NonTensor& data, const Selection& selection) {
  if (data.is_broadcast()) return broadcast_to(selection.result(data.shape()), data);
  const NonTensor taken = from_table(data.handle()->table, take(data.handle()->positions, selection));
  // A sample that shared the table of a large buffer would make the buffer's next write copy it.
  return selection.picks() ? compacted(taken) : taken;
}

NonTensor reshaped(const NonTensor& data, const Reshaping& reshaping) {
  return rearranged(data, [&](const Tensor& positions) {
    return reshaped(positions, {reshaping.count, reshaping.shape, Copy::IfNeeded});
  });
}

NonTensor join(const Joining& joining, Span<NonTensor> inputs) {
  if (std::ranges::all_of(inputs,
                          [&](const NonTensor& input) { return broadcast_alike(input, inputs[0]); })) {
    return broadcast_to(joining.shape(inputs), inputs[0]);
  }
  const auto table = Ref<DatumTable>::make();
  SmallVector<Tensor, 8> positions;
  for (const NonTensor& input : inputs) positions.push_back(append_to(*table, input));
  return from_table(table, join(joining, positions));
}

bool same_values(const NonTensor& a, const NonTensor& b) {
  if (a.is_broadcast() && b.is_broadcast()) return a.numel() == 0 || broadcast_alike(a, b);
  return std::ranges::equal(a.values(), b.values(), same_datum);
}

void check_put(std::string_view operation, const NonTensor& target, const Selection& selection,
               const NonTensor& source) {
  if (broadcast_alike(target, source)) return;
  const Tensor positions = positions_of(target);
  check_maps_fit(operation, positions, positions_of(source));
  if (!selection.picks()) return;
  for (const Tensor& list : selection.picks()->lists) check_maps_fit(operation, positions, list);
}

void put(NonTensor& target, const Selection& selection, const NonTensor& source) {
  if (broadcast_alike(target, source)) return;
  if (selection.keeps(target.shape())) {
    target = source;
    return;
  }
  // Writing in place, with a rare compaction, keeps the cost in proportion to the part that is written.
  const NonTensorImpl& impl = *target.handle();
  const bool exclusive = impl.unique() && impl.table->unique() && !target.is_broadcast();
  if (!exclusive || !impl.positions.is_contiguous() || std::ssize(impl.table->data) > 2 * target.numel()) {
    target = compacted(target);
  }
  const NonTensorImpl& own = *target.handle();
  Write("index_put_", own.positions, selection, append_to(*own.table, source)).commit();
}

}  // namespace detail

NonTensor::NonTensor(Datum value) {
  auto table = detail::Ref<detail::DatumTable>::make();
  table->data.push_back(std::move(value));
  impl_ = detail::Ref<detail::NonTensorImpl>::make(Dims(), std::move(table));
}

NonTensor::NonTensor(Dims shape, std::vector<Datum> values) {
  detail::check_shape("NonTensor", shape);
  const std::int64_t count = std::ssize(values);
  if (count != detail::product(shape)) detail::fail("NonTensor", count, " values do not fill shape ", shape);
  auto table = detail::Ref<detail::DatumTable>::make();
  table->data = std::move(values);
  impl_ = detail::Ref<detail::NonTensorImpl>::make(shape, std::move(table), arange(count).view(shape));
}

Dims NonTensor::shape() const { return impl_->shape; }

bool NonTensor::is_broadcast() const { return !impl_->positions.defined(); }

std::vector<Datum> NonTensor::values() const {
  std::vector<Datum> values;
  for (const std::int64_t position : detail::positions_of(*this).to_vector<std::int64_t>()) {
    values.push_back(impl_->table->data[position]);
  }
  return values;
}

const Datum& NonTensor::value() const {
  const std::vector<Datum>& data = impl_->table->data;
  if (is_broadcast()) return data[0];
  const auto positions = impl_->positions.to_vector<std::int64_t>();
  const auto differs = [&](std::int64_t other) {
    return other != positions[0] && !detail::same_datum(data[other], data[positions[0]]);
  };
  if (positions.empty() || std::ranges::any_of(positions, differs)) {
    detail::fail("value", "the elements of shape ", shape(), " have no common value; use values()");
  }
  return data[positions[0]];
}

const std::string& NonTensor::text() const {
  const auto* text = std::get_if<std::string>(&value());
  if (!text) detail::fail("text", value(), " is not a string");
  return *text;
}

std::ostream& operator<<(std::ostream& out, const Datum& datum) {
  if (const auto* flag = std::get_if<bool>(&datum)) return out << Scalar(*flag);
  if (const auto* integer = std::get_if<std::int64_t>(&datum)) return out << *integer;
  if (const auto* real = std::get_if<double>(&datum)) return out << *real;
  if (const auto* text = std::get_if<std::string>(&datum)) return out << std::quoted(*text);
  if (const auto* json = std::get_if<Json>(&datum)) return out << json->text;
  return out << "null";
}

std::ostream& operator<<(std::ostream& out, const NonTensor& data) {
  if (data.is_broadcast() || data.numel() == 1) return out << data.value() << ' ' << data.shape();
  return out << "non-tensor " << data.shape();
}

}  // namespace tdict
