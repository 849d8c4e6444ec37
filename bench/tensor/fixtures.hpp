// The fixtures that several groups of workloads use.
#pragma once

#include <filesystem>

#include "harness.hpp"

namespace bench {

/// `count` leaves named "0", "1" and so on, each of the batch shape and filled with its number.
TensorDict numbered_leaves(Dims batch, int count);

/// A chain of 19 dicts named "0" to "18", each holding a leaf "t".
TensorDict deep(Dims batch);
inline TensorDict deep_tree() { return deep({3, 4}); }
/// The same chain with batch [3, 10], taken apart and stacked again.
TensorDict stacked_tree();
/// The paths of the innermost dict and of its leaf.
Path last_dict();
inline Path last_leaf() { return last_dict() / "t"; }

/// A transformer with 184 parameters and 177 MB. Its weights have not been touched.
nn::Transformer big_model();

/// A new temporary folder that is removed with everything in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace bench
