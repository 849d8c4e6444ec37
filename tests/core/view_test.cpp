#include "reference.hpp"

namespace tdict::test {
namespace {

TEST(View, PermuteMatchesTheReference) {
  for_all(100, [](Chance& chance) {
    const Tensor x = chance.tensor(chance.shape(0, 4));
    const Naive model(x);
    const Sizes order = chance.permutation(x.rank());
    Sizes shape;
    for (const std::int64_t dim : order) shape.push_back(x.size(dim));
    const Naive expected(shape, [&](const Sizes& position) {
      Sizes source(position.size());
      for (std::size_t i = 0; i < order.size(); ++i) source[order[i]] = position[i];
      return model(source);
    });
    EXPECT_TRUE(matches(x.permute(order), expected));
    EXPECT_TRUE(matches(x.permute(order).clone(), expected));
  });
}

TEST(View, ReshapeKeepsTheRowMajorOrderOfAnyLayout) {
  for_all(300, [](Chance& chance) {
    const Tensor x = chance.tensor(chance.shape(0, 4));
    Sizes shape{1, 1, 1};
    for (const std::int64_t size : x.shape()) {
      const std::int64_t factor = size % 2 == 0 ? 2 : 1;
      shape[chance.between(0, 2)] *= factor;
      shape[chance.between(0, 2)] *= size / factor;
    }
    Naive expected(x);
    expected.shape = shape;
    EXPECT_TRUE(matches(x.reshape(shape), expected));
  });
}

TEST(View, SharesMemoryWithItsSource) {
  const Tensor x = zeros({2, 3, 4});
  x.transpose(0, 2).narrow(0, 1, 2).unsqueeze(0).select(2, -1).squeeze().fill_(1);
  x.view({-1, 4}).flatten().unflatten(0, {4, 6})(0, 0).fill_(5);
  EXPECT_EQ(numbers(x(1, 2)), (Numbers{0, 1, 1, 0}));
  EXPECT_EQ(sum(x).item<int>(), 9);
  EXPECT_TRUE(x.contiguous().is(x));
  EXPECT_NE(x.clone().bytes(), x.bytes());
}

TEST(View, RefusesWhatOnlyACopyCouldDo) {
  const Tensor x = counting({2, 3}).transpose(0, 1);
  EXPECT_REFUSED("view: shape [3, 2] with strides [1, 3] cannot be viewed as [6]", x.view({6}));
  EXPECT_EQ(numbers(x.reshape({6})), (Numbers{0, 3, 1, 4, 2, 5}));
  EXPECT_EQ(sizes(x.view({3, 1, 2}).shape()), (Sizes{3, 1, 2}));
}

TEST(View, ExpandRepeatsElementsAndRefusesWrites) {
  const Tensor x = counting({2, 1}).expand({2, -1, 2});
  EXPECT_EQ(numbers(x), (Numbers{0, 0, 1, 1, 0, 0, 1, 1}));
  EXPECT_REFUSED("is broadcast and repeats elements", x.fill_(1));
  EXPECT_REFUSED("expand: shape [2, 1] does not broadcast to [3, 1]", counting({2, 1}).expand({3, 1}));
}

TEST(Split, GivesAShorterLastPiece) {
  const std::vector<Tensor> pieces = counting({7}).split(3);
  ASSERT_EQ(pieces.size(), 3);
  EXPECT_EQ(numbers(pieces[1]), (Numbers{3, 4, 5}));
  EXPECT_EQ(numbers(pieces[2]), (Numbers{6}));
  EXPECT_EQ(counting({6}).chunk(4).size(), 3);
  EXPECT_EQ(counting({0}).split(0).size(), 1);
  EXPECT_EQ(counting({3}).split_sizes({0, 3, 0})[2].numel(), 0);
}

TEST(Shape, ErrorsNameTheOperationAndTheShape) {
  const Tensor x = zeros({2, 3});
  EXPECT_REFUSED("select: position 3 is out of range for dimension 1 of [2, 3]", x.select(1, 3));
  EXPECT_REFUSED("transpose: dimension -3 is out of range for shape [2, 3]", x.transpose(0, -3));
  EXPECT_REFUSED("permute: [0, 0] does not name each dimension of [2, 3] once", x.permute({0, 0}));
  EXPECT_REFUSED("reshape: shape [2, 3] cannot become [4, -1]", x.reshape({4, -1}));
  EXPECT_REFUSED("split: lengths [1, 1] do not add up to dimension 1 of [2, 3]", x.split_sizes({1, 1}, 1));
  EXPECT_REFUSED("negative size", zeros({2, -1}));
  EXPECT_REFUSED("undefined", Tensor() + 1);
}

TEST(Shape, ArithmeticCannotOverflow) {
  constexpr std::int64_t kLarge = 1L << 40;
  const Tensor x = counting({4});
  EXPECT_REFUSED("too many elements", empty({kLarge, kLarge}));
  EXPECT_REFUSED("too many elements", empty({0, kLarge, kLarge}));
  EXPECT_REFUSED("too many elements", x.reshape({1L << 62, 4, -1}));
  EXPECT_REFUSED("too many elements", x.expand({kLarge, kLarge, 4}));
  EXPECT_REFUSED("too many elements", x.expand({kLarge, 4}).unsqueeze(0) + x.expand({kLarge, 1, 4}));
  EXPECT_REFUSED("too many elements", TensorDict({1}, {{"a", x.expand({1, kLarge, 4})}}).expand({kLarge}));
  EXPECT_REFUSED("too many elements", arange(INT64_MIN, INT64_MAX));
  EXPECT_REFUSED("do not fit", x.narrow(0, 2, INT64_MAX));
  EXPECT_REFUSED("do not add up", x.split_sizes({INT64_MAX, INT64_MAX, 6}));
  EXPECT_REFUSED("more than 16 dimensions", zeros(Sizes(kMaxRank, 1)).unsqueeze(0));
  EXPECT_EQ(numbers(x(Slice{INT64_MIN, INT64_MAX, INT64_MAX})), (Numbers{0}));
  EXPECT_THROW(std::ignore = empty({1L << 50}), std::bad_alloc);
}

}  // namespace
}  // namespace tdict::test
