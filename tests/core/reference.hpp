// A naive model of a tensor, and seeded random inputs, for property tests. It uses no kernel of the library.
#pragma once

#include <random>

#include "support.hpp"

namespace tdict::test {

std::int64_t count_of(const Sizes& shape);
/// Calls `visit` with every position of `shape`, in row-major order.
void for_each_position(const Sizes& shape, const std::function<void(const Sizes&)>& visit);

struct Naive {
  /// Reads a bool, uint8, int32, int64, float32 or float64 tensor through its strides.
  explicit Naive(const Tensor& tensor);
  Naive(Sizes sizes, const std::function<double(const Sizes&)>& element);

  /// Broadcasts: `position` may be longer than the shape, and anything along a dimension of size 1.
  [[nodiscard]] std::size_t offset(const Sizes& position) const;
  double operator()(const Sizes& position) const { return values[offset(position)]; }

  Sizes shape;
  Numbers values;
};

/// `tolerance` is relative, and absolute below 1. NaN matches NaN.
testing::AssertionResult matches(const Tensor& actual, const Naive& expected, double tolerance = 0);

class Chance {
 public:
  explicit Chance(int seed) : engine_(seed) {}

  /// Both ends are included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return std::uniform_int_distribution(low, high)(engine_);
  }
  bool one_in(int count) { return between(1, count) == 1; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, std::ssize(choices) - 1)];
  }
  Sizes permutation(std::int64_t count);

  /// Mostly sizes up to 4, sometimes one that spans several vectors, and with `may_be_empty` sometimes 0.
  Sizes shape(int least_rank, int most_rank, bool may_be_empty = true);
  /// A shape that broadcasts to `shape`.
  Sizes narrower(Sizes shape);
  /// Whole numbers from `low` to `high`, laid out contiguously or else permuted and with gaps.
  Tensor tensor(const Sizes& shape, DType dtype = DType::Float32, int low = -9, int high = 9);

 private:
  std::mt19937 engine_;
};

/// Checks a property with the seeds 0 to `cases - 1`, up to the first that fails.
void for_all(int cases, const std::function<void(Chance&)>& property);

}  // namespace tdict::test
