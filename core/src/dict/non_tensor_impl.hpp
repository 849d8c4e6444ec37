// Non-tensor values are a tensor of positions in a table, so that they reuse all the shape logic of tensors.
#pragma once

#include "tdict/detail/function_ref.hpp"
#include "tdict/non_tensor.hpp"
#include "tensor/joining.hpp"

namespace tdict::detail {

struct DatumTable final : Counted {
  std::vector<Datum> data;
};

struct NonTensorImpl final : Counted {
  NonTensorImpl(Dims sizes, Ref<DatumTable> values, Tensor where = {})
      : shape(sizes), table(std::move(values)), positions(std::move(where)) {}

  Shape shape;
  Ref<DatumTable> table;
  Tensor positions;  // int64. Undefined if the table's one value stands for all elements.
};

/// The values after their positions have gone through `rearrange`.
[[nodiscard]] NonTensor rearranged(const NonTensor& data, FunctionRef<Tensor(const Tensor&)> rearrange);

[[nodiscard]] NonTensor join(const Joining& joining, Span<NonTensor> inputs);

/// Throws if `put` would.
void check_put(std::string_view operation, const NonTensor& target, const Selection& selection,
               const NonTensor& source);

/// Whether two entries of one shape have the same values. NaN is the same as itself.
[[nodiscard]] bool same_values(const NonTensor& a, const NonTensor& b);

/// Gives the selected elements of `target` the values of `source`, which has their shape. Other handles to
/// what `target` was keep their values.
void put(NonTensor& target, const Selection& selection, const NonTensor& source);

}  // namespace tdict::detail
