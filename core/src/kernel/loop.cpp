#include "kernel/loop.hpp"

namespace tdict::kernel {
namespace {

/// The operand's stride in bytes along dimension `dim` of the output; 0 where it is broadcast.
std::int64_t broadcast_stride(const detail::TensorImpl& operand, const detail::TensorImpl& out, int dim) {
  const bool hidden = dim < out.hidden;
  const int own = hidden ? dim : dim - out.rank + operand.rank;
  if (hidden != (own < operand.hidden) || operand.sizes()[own] == 1) return 0;
  return operand.strides()[own] * size_of(operand.dtype);
}

bool continues(const Loop::Dim& inner, const Loop::Dim& outer) {
  for (int i = 0; i < kMaxOperands; ++i) {
    if (inner.strides[i] * inner.size != outer.strides[i]) return false;
  }
  return true;
}

}  // namespace

Loop::Loop(std::initializer_list<const Tensor*> operands, int core_rank, Order loop_order)
    : order(loop_order) {
  std::array<const detail::TensorImpl*, kMaxOperands> impls{};
  for (int i = 0; const Tensor* operand : operands) {
    if (operand->defined()) {
      impls[i] = &operand->impl();
      data[i] = impls[i]->data;
      dtypes[i] = impls[i]->dtype;
    }
    ++i;
  }

  const detail::TensorImpl& out = *impls[0];
  int found = 0;
  for (int dim = out.rank - core_rank - 1; dim >= 0; --dim) {
    Dim next{out.sizes()[dim], {}};
    if (next.size == 1) continue;
    count *= next.size;
    for (int i = 0; i < kMaxOperands; ++i) {
      if (impls[i]) next.strides[i] = broadcast_stride(*impls[i], out, dim);
    }
    int place = found++;
    for (; order == Order::Memory && place > 0 && dims[place - 1].strides[0] > next.strides[0]; --place) {
      dims[place] = dims[place - 1];
    }
    dims[place] = next;
  }

  for (int dim = 0; dim < found; ++dim) {
    if (rank > 0 && continues(dims[rank - 1], dims[dim])) {
      dims[rank - 1].size *= dims[dim].size;
    } else {
      dims[rank++] = dims[dim];
    }
  }
  while (rank < 2) dims[rank++] = {1, {}};
}

}  // namespace tdict::kernel
