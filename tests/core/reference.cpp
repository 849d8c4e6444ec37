#include "reference.hpp"

#include <cmath>
#include <numeric>

namespace tdict::test {
namespace {

template <class F>
void with_element(const Tensor& tensor, const Sizes& position, const F& use) {
  const std::int64_t at = std::inner_product(position.begin(), position.end(), tensor.strides().begin(), 0L);
  switch (tensor.dtype()) {
    case DType::Bool: return use(tensor.data<bool>()[at]);
    case DType::UInt8: return use(tensor.data<std::uint8_t>()[at]);
    case DType::Int32: return use(tensor.data<std::int32_t>()[at]);
    case DType::Int64: return use(tensor.data<std::int64_t>()[at]);
    case DType::Float32: return use(tensor.data<float>()[at]);
    default: return use(tensor.data<double>()[at]);
  }
}

}  // namespace

std::int64_t count_of(const Sizes& shape) {
  return std::accumulate(shape.begin(), shape.end(), 1L, std::multiplies());
}

void for_each_position(const Sizes& shape, const std::function<void(const Sizes&)>& visit) {
  Sizes position(shape.size());
  for (std::int64_t left = count_of(shape); left > 0; --left) {
    visit(position);
    for (std::size_t dim = shape.size(); dim-- > 0 && ++position[dim] == shape[dim];) position[dim] = 0;
  }
}

Naive::Naive(Sizes sizes, const std::function<double(const Sizes&)>& element) : shape(std::move(sizes)) {
  for_each_position(shape, [&](const Sizes& position) { values.push_back(element(position)); });
}

Naive::Naive(const Tensor& tensor) : shape(sizes(tensor.shape())) {
  for_each_position(shape, [&](const Sizes& position) {
    with_element(tensor, position, [&](auto element) { values.push_back(static_cast<double>(element)); });
  });
}

std::size_t Naive::offset(const Sizes& position) const {
  std::size_t at = 0;
  for (std::size_t dim = 0; dim < shape.size(); ++dim) {
    at = at * shape[dim] + (shape[dim] == 1 ? 0 : position[position.size() - shape.size() + dim]);
  }
  return at;
}

testing::AssertionResult matches(const Tensor& actual, const Naive& expected, double tolerance) {
  const Naive got(actual);
  if (got.shape != expected.shape) {
    return testing::AssertionFailure()
           << "shape " << actual.shape() << " instead of " << Dims(expected.shape);
  }
  for (std::size_t i = 0; i < got.values.size(); ++i) {
    const double x = got.values[i];
    const double y = expected.values[i];
    const bool near = std::isfinite(y) && std::abs(x - y) <= tolerance * std::max(std::abs(y), 1.0);
    if (x != y && !near && !(std::isnan(x) && std::isnan(y))) {
      return testing::AssertionFailure()
             << "element " << i << " of " << actual.shape() << " is " << x << " instead of " << y;
    }
  }
  return testing::AssertionSuccess();
}

Sizes Chance::permutation(std::int64_t count) {
  Sizes order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, engine_);
  return order;
}

Sizes Chance::shape(int least_rank, int most_rank, bool may_be_empty) {
  Sizes shape(between(least_rank, most_rank));
  for (std::int64_t& size : shape) size = may_be_empty && one_in(25) ? 0 : between(1, 4);
  if (!shape.empty() && one_in(4)) shape[between(0, std::ssize(shape) - 1)] = between(15, 70);
  return shape;
}

Sizes Chance::narrower(Sizes shape) {
  if (one_in(2)) return shape;
  shape.erase(shape.begin(), shape.begin() + between(0, std::ssize(shape)));
  for (std::int64_t& size : shape) size = one_in(3) ? 1 : size;
  return shape;
}

Tensor Chance::tensor(const Sizes& shape, DType dtype, int low, int high) {
  Tensor result = empty(shape, dtype);
  if (!shape.empty() && one_in(2)) {
    Sizes strides(shape.size());
    std::int64_t span = 1;
    for (const std::int64_t dim : permutation(std::ssize(shape))) {
      strides[dim] = span * (one_in(4) ? 2 : 1);
      span = strides[dim] * std::max<std::int64_t>(shape[dim], 1);
    }
    const Tensor memory = empty({span}, dtype);
    result = from_blob(memory.bytes(), shape, dtype, strides, [memory] {});
  }
  if (dtype == DType::Bool || dtype == DType::UInt8) low = std::max(low, 0);
  if (dtype == DType::Bool) high = 1;
  for_each_position(shape, [&](const Sizes& position) {
    with_element(result, position,
                 [&]<class T>(T& element) { element = static_cast<T>(between(low, high)); });
  });
  return result;
}

void for_all(int cases, const std::function<void(Chance&)>& property) {
  for (int seed = 0; seed < cases && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Chance chance(seed);
    property(chance);
  }
}

}  // namespace tdict::test
