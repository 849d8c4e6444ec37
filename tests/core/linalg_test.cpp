#include <cmath>
#include <numeric>

#include "instruction_sets.hpp"
#include "reference.hpp"

namespace tdict::test {
namespace {

/// `a · b` for operands of two or more dimensions whose batch dimensions broadcast to `batch`.
Naive naive_product(const Naive& a, const Naive& b, Sizes batch) {
  const std::int64_t depth = a.shape.back();
  const std::int64_t width = b.shape.back();
  batch.insert(batch.end(), {a.shape.end()[-2], width});
  return {batch, [&](const Sizes& at) {
            Sizes row = at;
            Sizes column = at;
            row.back() = column.end()[-2] = 0;
            const double* left = a.values.data() + (depth > 0 ? a.offset(row) : 0);
            const double* right = b.values.data() + (depth > 0 ? b.offset(column) : 0);
            double sum = 0;
            for (std::int64_t k = 0; k < depth; ++k) sum += left[k] * right[k * width];
            return sum;
          }};
}

/// Replaces each element by `function(element, its row)`.
Naive map_rows(const Naive& x, const std::function<double(double, const Numbers&)>& function) {
  return {x.shape, [&](const Sizes& at) {
            const auto row = x.values.begin() + x.offset(at) - at.back();
            return function(x(at), {row, row + x.shape.back()});
          }};
}

TEST(Matmul, MatchesTheReferenceForAnyBatchAndLayout) {
  for_each_instruction_set([] {
    for_all(80, [](Chance& chance) {
      const DType dtype = chance.one_of({DType::Float32, DType::Float32, DType::Float64, DType::Int64});
      const Sizes batch = chance.one_in(2) ? Sizes{} : Sizes{chance.between(1, 2), chance.between(1, 2)};
      const auto size = [&](std::int64_t most) {
        return chance.between(chance.one_in(8) ? 0 : 1, chance.one_in(3) ? 3 : most);
      };
      const std::int64_t depth = size(40);
      const bool left_is_full = chance.one_in(2);
      Sizes left = left_is_full ? batch : chance.narrower(batch);
      Sizes right = left_is_full ? chance.narrower(batch) : batch;
      left.insert(left.end(), {size(15), depth});
      right.insert(right.end(), {depth, size(80)});
      const Tensor a = chance.tensor(left, dtype);
      const Tensor b = chance.tensor(right, dtype);
      EXPECT_TRUE(matches(matmul(a, b), naive_product(Naive(a), Naive(b), batch)));
    });
  });
}

TEST(Linear, MatchesTheReferenceAcrossBlocksOfDepthAndWidth) {
  Chance chance(0);
  for (const std::int64_t rows : {1, 7}) {
    const Tensor x = chance.tensor({rows, 530});
    const Tensor weight = chance.tensor({270, 530}).contiguous();
    const Tensor bias = chance.tensor({270});
    Naive expected = naive_product(Naive(x), Naive(weight.transpose(0, 1)), {});
    EXPECT_TRUE(matches(matmul(x, weight.transpose(0, 1).clone()), expected));
    const Naive shift(bias);
    for_each_position(expected.shape,
                      [&](const Sizes& at) { expected.values[expected.offset(at)] += shift(at); });
    EXPECT_TRUE(matches(linear(x, weight, bias), expected));
  }
}

TEST(Matmul, TreatsVectorsAsRowsOrColumns) {
  const Tensor v = tensor({1.F, 2.F});
  EXPECT_TRUE(same(matmul(v, v), scalar(5.F)));
  EXPECT_TRUE(same(matmul(counting({3, 2}), v), tensor({2.F, 8.F, 14.F})));
  EXPECT_TRUE(same(matmul(v, counting({2, 3})), tensor({6.F, 9.F, 12.F})));
  EXPECT_TRUE(same(matmul(v, counting({2, 2, 1})), tensor({2.F, 8.F}).view({2, 1})));
  EXPECT_TRUE(same(matmul(counting({2, 1, 2}), v), tensor({2.F, 8.F}).view({2, 1})));
  EXPECT_REFUSED("matmul: shapes [2, 3] and [2] cannot be multiplied", matmul(zeros({2, 3}), v));
  EXPECT_REFUSED("linear: the bias has shape [2] instead of [3]", linear(v, zeros({3, 2}), v));
}

TEST(Softmax, MatchesTheReferenceAlongAnyDimension) {
  for_each_instruction_set([] {
    for_all(60, [](Chance& chance) {
      const Tensor x =
          chance.tensor(chance.shape(1, 3), chance.one_of({DType::Float32, DType::Float64}), 195, 205);
      const std::int64_t dim = chance.between(0, x.rank() - 1);
      const Naive expected = map_rows(Naive(x.transpose(dim, -1)), [](double element, const Numbers& row) {
        double sum = 0;
        for (const double other : row) sum += std::exp(other - element);
        return 1 / sum;
      });
      EXPECT_TRUE(matches(softmax(x, dim).transpose(dim, -1), expected, 1e-6));
    });
  });
  EXPECT_EQ(numbers(softmax(tensor({-HUGE_VALF, -500.F, -500.F}))), (Numbers{0, 0.5, 0.5}));
  EXPECT_REFUSED("softmax: needs a floating type, got int64", softmax(arange(2)));
}

TEST(LayerNorm, MatchesTheReferenceFarFromZero) {
  for_each_instruction_set([] {
    for_all(60, [](Chance& chance) {
      const Tensor x =
          chance.tensor(chance.shape(1, 3), chance.one_of({DType::Float32, DType::Float64}), 990, 1010);
      const Naive plain = map_rows(Naive(x), [](double element, const Numbers& row) {
        const auto count = static_cast<double>(row.size());
        const double center = std::accumulate(row.begin(), row.end(), 0.0) / count;
        double squares = 0;
        for (const double other : row) squares += (other - center) * (other - center);
        return (element - center) / std::sqrt(squares / count + 1e-5);
      });
      const Tensor weight = chance.tensor({x.size(-1)});
      const Tensor bias = chance.tensor({x.size(-1)});
      const Naive scale(weight);
      const Naive shift(bias);
      EXPECT_TRUE(matches(layer_norm(x), plain, 2e-4));
      EXPECT_TRUE(matches(layer_norm(x, weight, bias),
                          {plain.shape, [&](const Sizes& at) { return plain(at) * scale(at) + shift(at); }},
                          2e-3));
    });
  });
}

TEST(Attention, WeighsValuesByScaledScoresAndObeysTheMask) {
  const Tensor query = full({1, 4}, std::log(3.0) / 2);
  const Tensor keys = stack({zeros({4}), ones({4})});
  const Tensor values = tensor({0.F, 8.F}).view({2, 1});
  EXPECT_FLOAT_EQ(attention(query, keys, values).item<float>(), 6);
  EXPECT_FLOAT_EQ(attention(query, keys, values, tensor({false, true})).item<float>(), 8);
  EXPECT_FLOAT_EQ(attention(query, keys, values, tensor({std::log(3.F), 0.F})).item<float>(), 4);
}

}  // namespace
}  // namespace tdict::test
