// Copying a dict's tensors: one by one, or into a single buffer.
#include "base/parallel.hpp"
#include "dict/node.hpp"
#include "tdict/creation.hpp"
#include "tdict/dict_ops.hpp"
#include "tensor/layout.hpp"
#include "tensor/mapping.hpp"

namespace tdict {
namespace {

using detail::map_tensors;

/// Moves tensors into one buffer, each on a cache line of its own.
class Packer {
 public:
  explicit Packer(std::string_view operation) : operation_(operation) {}

  void add(Tensor& slot) {
    if (slot.impl().hidden > 0) detail::fail(operation_, "cannot be used on mapped tensors inside vmap");
    slots_.push_back({&slot, bytes_});
    if (__builtin_add_overflow(bytes_, detail::ceil_div(slot.nbytes(), kAlignment) * kAlignment, &bytes_)) {
      detail::fail(operation_, "the tensors have too many elements");
    }
  }
  [[nodiscard]] bool empty() const { return slots_.empty(); }
  [[nodiscard]] std::int64_t bytes() const { return bytes_; }

  void move_into(const detail::Ref<Storage>& storage) const {
    for (const auto& [slot, offset] : slots_) {
      *slot =
          detail::dense_view(storage, storage->data() + offset, slot->dtype(), slot->shape()).copy_(*slot);
    }
  }

 private:
  static constexpr std::int64_t kAlignment = 64;

  std::string_view operation_;
  SmallVector<std::pair<Tensor*, std::int64_t>, 8> slots_;
  std::int64_t bytes_ = 0;
};

bool has_locked_part(const TensorDict& dict) {
  return dict.is_locked() || std::ranges::any_of(detail::node_of(dict).values, [](const Value& value) {
           return value.get_if<TensorDict>() && has_locked_part(value.dict());
         });
}

}  // namespace

TensorDict TensorDict::clone() const {
  return map_tensors(*this, [](const Tensor& x) { return x.clone(); });
}

TensorDict TensorDict::contiguous() const {
  return map_tensors(*this, [](const Tensor& x) { return x.contiguous(); });
}

TensorDict TensorDict::to(DType dtype) const {
  return map_tensors(*this, [&](const Tensor& x) { return x.to(dtype); });
}

TensorDict TensorDict::to(Device device, Transfer transfer) const {
  return map_tensors(*this, [&](const Tensor& x) { return x.to(device, transfer); });
}

TensorDict empty_like(const TensorDict& like) {
  return map_tensors(like, [](const Tensor& x) { return empty_like(x); });
}

TensorDict full_like(const TensorDict& like, Scalar value) {
  return map_tensors(like, [&](const Tensor& x) { return full_like(x, value); });
}

TensorDict zeros_like(const TensorDict& like) { return full_like(like, 0); }

TensorDict ones_like(const TensorDict& like) { return full_like(like, 1); }

TensorDict TensorDict::consolidate() const {
  TensorDict result = shallow_copy();
  Packer packer("consolidate");
  detail::for_each_tensor(result, [&](Tensor& slot) { packer.add(slot); });
  packer.move_into(detail::allocate_storage(packer.bytes()));
  return result.lock();
}

bool TensorDict::is_consolidated() const {
  const Storage* buffer = nullptr;
  bool consolidated = true;
  detail::for_each_tensor(*this, [&](const Tensor& tensor) {
    if (!buffer) buffer = &tensor.storage();
    consolidated &= buffer == &tensor.storage() && tensor.is_contiguous();
  });
  return consolidated;
}

TensorDict& TensorDict::share_memory() {
  Packer packer("share_memory");
  detail::for_each_tensor(*this, [&](Tensor& slot) {
    if (!slot.storage().is_shared()) packer.add(slot);
  });
  if (!packer.empty()) {
    if (has_locked_part(*this)) detail::fail("share_memory", "the tensors of a locked dict cannot be moved");
    packer.move_into(detail::shared_storage("share_memory", packer.bytes()));
  }
  return lock();
}

}  // namespace tdict
