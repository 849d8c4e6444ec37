#include "tensor/layout.hpp"

#include <functional>

#include "base/fail.hpp"

namespace tdict::detail {
namespace {

class HostStorage final : public Storage {
 public:
  explicit HostStorage(std::int64_t bytes) : Storage(allocate(bytes), bytes) {}
  ~HostStorage() override { deallocate(data(), size()); }
};

/// One past the last byte, or the first byte if there are no elements.
const std::byte* end_of(const TensorImpl& tensor) {
  std::int64_t last = 0;
  for (int dim = 0; dim < tensor.rank; ++dim) {
    if (tensor.sizes()[dim] == 0) return tensor.data;
    last += (tensor.sizes()[dim] - 1) * tensor.strides()[dim];
  }
  return tensor.data + (last + 1) * size_of(tensor.dtype);
}

}  // namespace

void Extent::merge_hidden(std::string_view operation, Dims sizes) {
  for (int level = 0; level < sizes.size(); ++level) {
    if (level == hidden.size()) hidden.push_back(1);
    if (hidden[level] == 1) hidden[level] = sizes[level];
    if (sizes[level] != 1 && sizes[level] != hidden[level]) {
      fail(operation, "the operands come from different calls of vmap, over ", hidden, " and ", sizes);
    }
  }
}

Ref<Storage> allocate_storage(std::int64_t bytes) { return Ref<Storage>::make<HostStorage>(bytes); }

Tensor dense_view(Ref<Storage> storage, std::byte* data, DType dtype, Dims sizes, int hidden) {
  auto impl = Ref<TensorImpl>::make(std::move(storage), data, dtype, hidden, sizes.size());
  std::int64_t stride = 1;
  for (int dim = impl->rank - 1; dim >= 0; --dim) {
    impl->set(dim, sizes[dim], stride);
    stride *= std::max<std::int64_t>(sizes[dim], 1);
  }
  return Tensor(std::move(impl));
}

Tensor allocate_tensor(std::string_view operation, Dims sizes, DType dtype, int hidden) {
  check_shape(operation, sizes);
  Ref<Storage> storage = allocate_storage(product(sizes) * size_of(dtype));
  std::byte* data = storage->data();
  return dense_view(std::move(storage), data, dtype, sizes, hidden);
}

Tensor allocate_tensor(std::string_view operation, const Extent& extent, DType dtype) {
  if (extent.hidden.empty()) return allocate_tensor(operation, extent.visible, dtype);
  return allocate_tensor(operation, splice(extent.visible, 0, 0, extent.hidden), dtype, extent.hidden.size());
}

Tensor with_hidden(const Tensor& tensor, int hidden) {
  if (tensor.impl().hidden == hidden) return tensor;
  auto impl = Ref<TensorImpl>::make(tensor.impl());
  impl->hidden = hidden;
  return Tensor(std::move(impl));
}

Tensor padded_to(const Tensor& tensor, std::int64_t rank) {
  Shape shape = tensor.shape();
  while (shape.size() < rank) shape.push_back(1);
  return reshaped(tensor, {tensor.rank(), shape});
}

bool may_overlap(const Tensor& a, const Tensor& b) {
  if (&a.storage() != &b.storage() && a.storage().identity() == b.storage().identity()) return true;
  // Otherwise addresses decide: memory that came in through DLPack may be under two storages.
  const std::less<const std::byte*> before;
  return before(a.impl().data, end_of(b.impl())) && before(b.impl().data, end_of(a.impl()));
}

bool same_elements(const Tensor& a, const Tensor& b) {
  const TensorImpl& x = a.impl();
  const TensorImpl& y = b.impl();
  return x.data == y.data && x.dtype == y.dtype && x.hidden == y.hidden && x.layout == y.layout;
}

}  // namespace tdict::detail
