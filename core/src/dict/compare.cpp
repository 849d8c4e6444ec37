// Comparing whole dicts.
#include "dict/lazy.hpp"
#include "dict/non_tensor_impl.hpp"
#include "tdict/dict_ops.hpp"
#include "tdict/reduce.hpp"

namespace tdict {
namespace {

using TensorsMatch = detail::FunctionRef<bool(const Tensor&, const Tensor&)>;

bool values_match(const Value& a, const Value& b, TensorsMatch tensors_match) {
  if (a.kind() != b.kind() || a.shape() != b.shape()) return false;
  if (a.get_if<Tensor>()) return tensors_match(a.tensor(), b.tensor());
  if (a.get_if<NonTensor>()) return detail::same_values(a.non_tensor(), b.non_tensor());

  const detail::DictNode& x = detail::node_of(a.dict());
  const detail::DictNode& y = detail::node_of(b.dict());
  if (y.is_lazy() && !x.is_lazy()) {
    return values_match(b, a, [&](const Tensor& p, const Tensor& q) { return tensors_match(q, p); });
  }
  if (!x.is_lazy() && x.size() != y.size()) return false;
  for (int i = 0; i < x.size(); ++i) {
    const Value other = x.is_lazy() ? part_for_member(x, i, b) : child_of(y, x.key(i));
    if (!values_match(x.values[i], other, tensors_match)) return false;
  }
  return true;
}

}  // namespace

bool equal(const TensorDict& a, const TensorDict& b) {
  return values_match(a, b, [](const Tensor& x, const Tensor& y) { return equal(x, y); });
}

bool allclose(const TensorDict& a, const TensorDict& b, double relative, double absolute) {
  return values_match(a, b,
                      [&](const Tensor& x, const Tensor& y) { return allclose(x, y, relative, absolute); });
}

}  // namespace tdict
