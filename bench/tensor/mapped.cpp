// Tensors in nameless shared files.
#include "fixtures.hpp"

namespace bench {
namespace {

Tensor mapped_tensor() { return mapped_zeros({3, 4, 5}); }

TensorDict mapped_dict() { return numbered_leaves({3, 40}, 30).apply(mapped_copy).lock(); }

}  // namespace

void add_mapped_tensors() {
  add("memmap/creation[device0]", [](State& state) { measure(state, mapped_tensor); });
  add(
      "memmap/creation_from_tensor",
      [] {
        return zeros({3, 4, 5});
      },
      mapped_copy);
  add("memmap/add_one[memmap_tensor0]", mapped_tensor, [](const Tensor& x) { return x + 1; });
  add("memmap/contiguous[memmap_tensor0]", mapped_tensor, [](const Tensor& x) { return x.contiguous(); });
  add("memmap/stack[memmap_tensor0]", mapped_tensor, [](const Tensor& x) { return stack({x, x}); });

  add("memmap/memmaptd_index", mapped_dict, [](const TensorDict& dict) { return dict(0); });
  // A mapped tensor is an ordinary one here, so the second pass has nothing to convert.
  add("memmap/memmaptd_index_astensor", mapped_dict,
      [](const TensorDict& dict) { return dict(0).apply([](const Tensor& x) { return x; }); });
  add("memmap/memmaptd_index_op", mapped_dict,
      [](const TensorDict& dict) { return dict(0).apply([](const Tensor& x) { return x + 1; }); });
}

}  // namespace bench
