#include "fixtures.hpp"

#include <cstdlib>

namespace bench {

constexpr int kChainLength = 19;

TensorDict numbered_leaves(Dims batch, int count) {
  TensorDict dict(batch);
  for (int i = 0; i < count; ++i) dict.set(std::to_string(i), full(batch, i, DType::Float32));
  return dict;
}

TensorDict deep(Dims batch) {
  TensorDict root(batch);
  TensorDict parent = root;
  for (int depth = 1; depth <= kChainLength; ++depth) {
    const TensorDict child(batch, {{"t", full(batch, depth, DType::Float32)}});
    parent.set(std::to_string(depth - 1), child);
    parent = child;
  }
  return root;
}

TensorDict stacked_tree() { return stack(deep({3, 10}).unbind(1), 1); }

Path last_dict() {
  Path path;
  for (int i = 0; i < kChainLength; ++i) path.push_back(std::to_string(i));
  return path;
}

nn::Transformer big_model() { return nn::Transformer({.init = nn::Init::None}); }

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "tensor-bench-XXXXXX";
  if (!mkdtemp(name.data())) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

Scratch::~Scratch() { std::filesystem::remove_all(path_); }

}  // namespace bench
