#include "tdict/tensor.hpp"

#include "base/fail.hpp"
#include "kernel/kernels.hpp"
#include "tensor/layout.hpp"

namespace tdict {

using detail::fail;

void Tensor::fail_undefined() { fail("Tensor", "the tensor is undefined"); }

bool Tensor::is_contiguous() const {
  const Dims sizes = impl().sizes();
  std::int64_t expected = 1;
  bool dense = true;
  for (std::int64_t dim = sizes.size() - 1; dim >= 0; --dim) {
    dense &= sizes[dim] == 1 || impl_->strides()[dim] == expected;
    expected *= sizes[dim];
  }
  return dense || expected == 0;
}

std::byte* Tensor::bytes() const {
  if (impl().hidden > 0) fail("data", "inside vmap, the elements of a mapped tensor cannot be read directly");
  return impl_->data;
}

void Tensor::check_dtype(DType type) const {
  if (type != dtype()) fail("data", "the tensor holds ", dtype(), ", not ", type);
}

void Tensor::check_single() const {
  if (numel() != 1) fail("item", "needs exactly one element, but the shape is ", shape());
}

Tensor Tensor::readable_as(DType type) const {
  // Bools go through a conversion too, because a file may hold bytes other than 0 and 1 for them.
  return (dtype() == DType::Bool ? to(DType::UInt8) : *this).to(type).contiguous();
}

Tensor Tensor::copy_as(DType type) const {
  Tensor copy = detail::allocate_tensor("clone", impl().sizes(), type, impl().hidden);
  kernel::copy(copy, *this);
  return copy;
}

Tensor Tensor::to(Device target, Transfer /*transfer*/) const {
  if (target != device()) fail("to", target, " is not available: this build has only the CPU back end");
  return *this;
}

}  // namespace tdict
