// Random tensors. Not for cryptography.
#pragma once

#include <atomic>
#include <cstdint>

#include "tdict/tensor.hpp"

namespace tdict {

/// A seeded stream of random numbers, which threads may share. Each number depends only on the seed and its
/// place in the stream, so a fill gives the same values on any number of threads.
class Generator {
 public:
  explicit Generator(std::uint64_t seed = 0) { reseed(seed); }

  void reseed(std::uint64_t seed);
  /// Claims the next `count` numbers and returns the place of the first.
  [[nodiscard]] std::uint64_t advance(std::uint64_t count) { return place_.fetch_add(count); }

 private:
  std::atomic<std::uint64_t> place_;
};

/// The generator used where none is given. It starts from seed 0 in every process.
[[nodiscard]] Generator& default_generator();

/// These fill a floating tensor: uniformly from `low` up to `high`, or normally.
const Tensor& uniform_(const Tensor& x, double low = 0, double high = 1,
                       Generator& generator = default_generator());
const Tensor& normal_(const Tensor& x, double mean = 0, double deviation = 1,
                      Generator& generator = default_generator());

/// Uniform in [0, 1).
[[nodiscard]] Tensor rand(Dims shape, DType dtype = DType::Float32,
                          Generator& generator = default_generator());
/// Standard normal.
[[nodiscard]] Tensor randn(Dims shape, DType dtype = DType::Float32,
                           Generator& generator = default_generator());
/// int64, uniform in [low, high).
[[nodiscard]] Tensor randint(std::int64_t low, std::int64_t high, Dims shape,
                             Generator& generator = default_generator());

}  // namespace tdict
