#include "random_index.hpp"

namespace tdict::test {
namespace {

TEST(Index, ReadsWhatTheReferenceReads) {
  for_all(400, [](Chance& chance) {
    const Tensor x =
        chance.tensor(chance.shape(1, 4, false), chance.one_of({DType::UInt8, DType::Float32, DType::Int64}));
    const RandomIndex index(chance, sizes(x.shape()));
    const Naive model(x);
    EXPECT_TRUE(matches(x.index(index.parts),
                        {index.shape, [&](const Sizes& at) { return model(index.source_of(at)); }}));
  });
}

TEST(Index, WritesWhatTheReferenceWrites) {
  for_all(400, [](Chance& chance) {
    const Tensor x = chance.tensor(chance.shape(1, 4, false));
    const RandomIndex index(chance, sizes(x.shape()));
    const Tensor values =
        chance.tensor(chance.narrower(index.shape), chance.one_of({DType::Float32, DType::Int32}), 10, 99);
    const Naive source(values);
    Naive expected(x);
    for_each_position(index.shape, [&](const Sizes& at) {
      expected.values[expected.offset(index.source_of(at))] = source(at);
    });
    EXPECT_TRUE(matches(x.index_put_(index.parts, values), expected));
  });
}

TEST(Index, AMaskPicksItsTrueElementsInRowMajorOrder) {
  for_all(100, [](Chance& chance) {
    const Tensor x = chance.tensor(chance.shape(0, 3));
    const Tensor mask = chance.tensor(sizes(x.shape()), DType::Bool);
    const Naive flags(mask);
    Naive expected(x);
    Numbers picked;
    for (std::size_t i = 0; i < flags.values.size(); ++i) {
      if (flags.values[i] != 0) picked.push_back(std::exchange(expected.values[i], 50));
    }
    EXPECT_EQ(numbers(x(mask)), picked);
    EXPECT_TRUE(matches(x.index_put_({mask}, 50), expected));
  });
}

TEST(Index, MasksAndEllipsesCombineWithOtherParts) {
  const Tensor x = counting({2, 3, 2});
  EXPECT_TRUE(same(x(ellipsis, 1), tensor({1.F, 3.F, 5.F, 7.F, 9.F, 11.F}).view({2, 3})));
  EXPECT_TRUE(same(x(1, tensor({true, false, true})), tensor({6.F, 7.F, 10.F, 11.F}).view({2, 2})));
  EXPECT_EQ(sizes(x(scalar(1), ellipsis, new_axis).shape()), (Sizes{3, 2, 1}));
}

TEST(Index, WritesReadAnOverlappingSourceFirst) {
  const Tensor x = counting({5});
  x(Slice{1}).copy_(x(Slice{0, -1}));
  EXPECT_EQ(numbers(x), (Numbers{0, 0, 1, 2, 3}));
  x.index_put_({pick({4, 3, 2, 1, 0})}, x);
  EXPECT_EQ(numbers(x), (Numbers{3, 2, 1, 0, 0}));

  const Tensor square = counting({2, 2});
  EXPECT_EQ(numbers(square += square.transpose(0, 1)), (Numbers{0, 3, 3, 6}));
}

TEST(Index, RefusesBadIndicesAndWritesNothing) {
  const Tensor x = zeros({2, 3});
  EXPECT_REFUSED("position -4 is out of range for dimension 1 of [2, 3]", x(0, -4));
  EXPECT_REFUSED("position 2 is out of range for dimension 0 of [2, 3]", x.index_put_({pick({0, 2})}, 1));
  EXPECT_REFUSED("3 dimensions are indexed, but the shape is [2, 3]", x(0, 0, 0));
  EXPECT_REFUSED("only one ellipsis", x(ellipsis, ellipsis));
  EXPECT_REFUSED("positive step", x(Slice{0, 2, 0}));
  EXPECT_REFUSED("not float32", x(ones({1})));
  EXPECT_REFUSED("a mask of shape [3] does not fit [2, 3]", x(ones({3}, DType::Bool)));
  EXPECT_REFUSED("shapes [2] and [3] do not broadcast", x(pick({0, 1}), pick({0, 1, 2})));
  EXPECT_REFUSED("shape [2] does not broadcast to the target's [3]", x.index_put_({0}, ones({2})));
  EXPECT_TRUE(same(x, zeros({2, 3})));
}

}  // namespace
}  // namespace tdict::test
