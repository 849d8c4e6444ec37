#include <cmath>
#include <numeric>

#include "instruction_sets.hpp"
#include "reference.hpp"

namespace tdict::test {
namespace {

/// Reduces the dimensions in `dims`, keeping them with size 1.
Naive naive_reduce(const Naive& x, const Shape& dims, double (*reduce)(const Numbers&)) {
  Sizes shape = x.shape;
  for (const std::int64_t dim : dims) shape[dim] = 1;
  Naive result(shape, [](const Sizes&) { return 0; });
  std::vector<Numbers> groups(result.values.size());
  for_each_position(x.shape, [&](const Sizes& at) { groups[result.offset(at)].push_back(x(at)); });
  std::ranges::transform(groups, result.values.begin(), reduce);
  return result;
}

double total(const Numbers& x) { return std::accumulate(x.begin(), x.end(), 0.0); }

double variance(const Numbers& x) {
  const auto count = static_cast<double>(x.size());
  return (std::inner_product(x.begin(), x.end(), x.begin(), 0.0) - total(x) * total(x) / count) / (count - 1);
}

TEST(Reduce, MatchesTheReferenceOverAnyDimensions) {
  using Reduction = Tensor (*)(const Tensor&, const Axes&, KeepDims);
  const std::vector<std::pair<Reduction, double (*)(const Numbers&)>> cases{
      {sum, total},
      {mean, [](const Numbers& x) { return total(x) / static_cast<double>(x.size()); }},
      {var, variance},
      {min, [](const Numbers& x) { return std::ranges::min(x); }},
      {max, [](const Numbers& x) { return std::ranges::max(x); }},
      {argmin, [](const Numbers& x) -> double { return std::ranges::min_element(x) - x.begin(); }},
      {argmax, [](const Numbers& x) -> double { return std::ranges::max_element(x) - x.begin(); }},
      {any_of, [](const Numbers& x) -> double { return std::ranges::count(x, 0) < std::ssize(x); }},
      {all_of, [](const Numbers& x) -> double { return std::ranges::count(x, 0) == 0; }},
  };
  for_each_instruction_set([&] {
    for_all(400, [&](Chance& chance) {
      const DType dtype = chance.one_of(
          {DType::Bool, DType::UInt8, DType::Int32, DType::Int64, DType::Float32, DType::Float64});
      const Tensor x = chance.tensor(chance.shape(0, 4, false), dtype);
      Shape dims = Dims(chance.permutation(x.rank()));
      dims.resize(chance.between(0, x.rank()));
      const auto& [actual, expected] = cases[chance.between(0, std::ssize(cases) - 1)];
      EXPECT_TRUE(matches(actual(x, dims, KeepDims::Yes), naive_reduce(Naive(x), dims, expected), 1e-5));
    });
  });
}

TEST(Reduce, DropsTheReducedDimensionsByDefault) {
  const Tensor x = counting({2, 3}, 1);
  EXPECT_TRUE(same(sum(x), scalar(21.F)));
  EXPECT_TRUE(same(prod(x, -1), tensor({6.F, 120.F})));
  EXPECT_TRUE(same(stddev(x, 1), ones({2})));
  EXPECT_TRUE(same(sum(x > 2, 0), pick({1, 1, 2})));
  EXPECT_REFUSED("sum: [0, -2] names a dimension twice", sum(x, {0, -2}));
}

TEST(Reduce, LongSumsOfFloatsStayAccurate) {
  const Tensor x = full({200'000, 2}, 0.1F);
  EXPECT_FLOAT_EQ(sum(x).item<float>(), 40'000);
  EXPECT_FLOAT_EQ(sum(x, 0)(1).item<float>(), 20'000);
}

TEST(Reduce, NaNWins) {
  const Tensor x = counting({100}).index_put_({pick({70, 40})}, NAN);
  EXPECT_TRUE(std::isnan(max(x).item<float>()));
  EXPECT_TRUE(std::isnan(min(x).item<float>()));
  EXPECT_EQ(argmax(x).item<int>(), 40);
  EXPECT_EQ(argmin(x.view({50, 2}), 0)(0).item<int>(), 20);
}

TEST(Reduce, EmptyDimensionsGiveTheIdentityOrAnError) {
  const Tensor x = zeros({2, 0});
  EXPECT_EQ(numbers(sum(x, 1)), (Numbers{0, 0}));
  EXPECT_EQ(numbers(prod(x, 1)), (Numbers{1, 1}));
  EXPECT_EQ(max(x, 0).numel(), 0);
  EXPECT_TRUE(all_of(x).item<bool>());
  EXPECT_REFUSED("max: there is nothing to choose from in shape [2, 0]", max(x, 1));
}

TEST(Compare, EqualAndAllcloseTellTensorsApart) {
  EXPECT_TRUE(equal(tensor({1, 2}), tensor({1., 2.})));
  EXPECT_FALSE(equal(tensor({1, 2}), tensor({1, 3})));
  EXPECT_FALSE(equal(ones({2}), ones({1})));
  EXPECT_FALSE(equal(scalar(UINT64_MAX), scalar(UINT64_MAX - 1)));
  EXPECT_TRUE(allclose(tensor({1., HUGE_VAL}), tensor({1.000001, HUGE_VAL})));
  EXPECT_FALSE(allclose(tensor({1.}), tensor({1.001})));
  EXPECT_FALSE(allclose(tensor({1.}), tensor({HUGE_VAL})));
  EXPECT_FALSE(allclose(scalar(NAN), scalar(NAN)));
}

}  // namespace
}  // namespace tdict::test
