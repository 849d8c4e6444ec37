// Operations on a dict's batch dimensions, and on all its tensors.
#include <cmath>

#include "random_index.hpp"

namespace tdict::test {
namespace {

/// Every entry, of whatever kind, holds the same `ids` for the batch elements.
TensorDict tagged(const Tensor& ids) {
  Sizes longer = sizes(ids.shape());
  longer.push_back(2);
  Strings tags;
  for (const int id : ids.to_vector<int>()) tags.push_back(std::to_string(id));
  return TensorDict(ids.shape(), {{"id", ids.clone()},
                                  {"longer", TensorDict(longer, {{"id", stack({ids, -ids}, -1)}})},
                                  {"tag", strings(ids.shape(), tags)},
                                  {"name", "same for all"}});
}

TEST(DictBatch, IndexingTreatsEveryEntryAsItWouldATensorOfTheBatchShape) {
  for_all(150, [](Chance& chance) {
    const Tensor ids = counting(chance.shape(1, 3, false));
    const RandomIndex index(chance, sizes(ids.shape()));
    TensorDict dict = tagged(ids);
    const TensorDict part = dict.index(index.parts);
    EXPECT_TRUE(same(part, tagged(ids.index(index.parts))));

    const Tensor others = counting(chance.narrower(index.shape), 1000);
    dict.index_put_(index.parts, tagged(others));
    EXPECT_TRUE(same(dict, tagged(ids.index_put_(index.parts, others))));
  });
}

TEST(DictBatch, ShapeOperationsTreatEveryEntryAlike) {
  const Tensor ids = counting({2, 1, 3});
  const auto check = [&](const auto& operation) {
    EXPECT_TRUE(same(operation(tagged(ids)), tagged(operation(ids))));
  };
  check([](const auto& x) { return x.permute({2, 0, 1}).reshape({2, -1}); });
  check([](const auto& x) { return x.view({3, 2}).unsqueeze(-1); });
  check([](const auto& x) { return x.squeeze().move_dim(0, -1); });
  check([](const auto& x) { return x.expand({2, 2, 4, 3}).flatten(1, 2); });
  check([&](const auto& x) { return x(ids > 1); });
  check([](const auto& x) { return x(ellipsis, -1); });
}

TEST(DictBatch, IndexingKeepsNonTensorValues) {
  const TensorDict dict = sample_dict().set({"n", "name"}, "pong");
  EXPECT_EQ(dict(1, 1).non_tensor("tag").text(), "3");
  EXPECT_EQ(texts(dict(pick({2, 0}), 0).non_tensor("tag")), (Strings{"4", "0"}));
  EXPECT_EQ(texts(dict(all, 0).non_tensor({"n", "name"})), Strings(3, "pong"));
  EXPECT_REFUSED("no common value", dict.non_tensor("tag").value());
}

TEST(DictBatch, ARingBufferOfStringsKeepsTheLatestAndLeavesCopiesAlone) {
  TensorDict buffer({3}, {{"tag", "none"}});
  TensorDict early;
  for (int step = 0; step < 50; ++step) {
    buffer.index_put_({step % 3}, TensorDict({}, {{"tag", std::to_string(step)}}));
    if (step == 1) early = buffer.clone();
  }
  EXPECT_EQ(texts(buffer.non_tensor("tag")), (Strings{"48", "49", "47"}));
  EXPECT_EQ(texts(early.non_tensor("tag")), (Strings{"0", "1", "none"}));
}

TEST(DictBatch, UnevenPiecesHaveTheirOwnBatchShapes) {
  const Tensor ids = counting({2, 5});
  for (const auto& pieces : {tagged(ids).split(2, 1), tagged(ids).chunk(3, -1)}) {
    ASSERT_EQ(pieces.size(), 3);
    EXPECT_EQ(sizes(pieces[1].shape()), (Sizes{2, 2}));
    EXPECT_EQ(sizes(pieces[2].shape()), (Sizes{2, 1}));
    EXPECT_TRUE(same(pieces[2], tagged(ids(all, Slice{4}))));
  }
}

TEST(DictBatch, SplittingIntoPiecesOfLengthZeroIsRefused) {
  EXPECT_REFUSED("split: pieces of length 0 cannot cover dimension 0 of [3, 2]", sample_dict().split(0));
  EXPECT_REFUSED("chunk: cannot cut", sample_dict().chunk(0));
}

TEST(DictBatch, ANonTensorNaNIsTheSameAsItself) {
  const TensorDict dict({1}, {{"score", NonTensor(std::nan(""))}});
  EXPECT_TRUE(std::isnan(std::get<double>(cat({dict, dict}).non_tensor("score").value())));
}

// Assigning to a view would only rebind a temporary handle.
static_assert(!std::is_assignable_v<Tensor, Tensor> && !std::is_assignable_v<TensorDict, TensorDict>);

TEST(DictBatch, OnlyBatchDimensionsCanBeIndexed) {
  EXPECT_REFUSED("3 dimensions are indexed, but the shape is [3, 2]", sample_dict().dict("n")(0, 0, 0));
  EXPECT_REFUSED("view at \"a\"", sample_dict().transpose(0, 1).view({6}));
  EXPECT_EQ(sizes(sample_dict().dict("n").with_batch_shape({3, 2, 2})(0, 0, 0).shape()), Sizes{});
  EXPECT_REFUSED("with_batch_shape at \"a\"", sample_dict().with_batch_shape({3, 2, 2}));
}

TEST(DictBatch, ARefusedWriteChangesNoEntry) {
  TensorDict dict = sample_dict();
  const TensorDict row = sample_dict(50)(0).set({"n", "b"}, zeros({2, 5}));
  EXPECT_REFUSED("index_put_ at \"n.b\": shape [2, 5] does not fit the target's [2, 2]",
                 dict.index_put_({0}, row));
  EXPECT_TRUE(same(dict, sample_dict()));
}

TEST(DimensionNames, FollowTheirDimensions) {
  const TensorDict dict = sample_dict().set_names({"time", "env"});
  EXPECT_EQ(dict.transpose(0, 1).dict("n").names(), (Strings{"env", "time"}));
  EXPECT_EQ(dict(0, new_axis).names(), (Strings{"", "env"}));
  EXPECT_EQ(dict(pick({1, 0})).names(), (Strings{"time", "env"}));
  EXPECT_EQ(dict(dict["a"] > 1).names(), (Strings{""}));
  EXPECT_EQ(stack({dict, dict}, 1).names(), (Strings{"time", "", "env"}));
  EXPECT_EQ(dict.flatten().names(), (Strings{""}));
  EXPECT_EQ(dict.clone().dim("env"), 1);
  EXPECT_REFUSED("no dimension of [3, 2] is named \"x\"", dict.dim("x"));
  EXPECT_REFUSED("\"t\" is used twice", sample_dict().set_names({"t", "t"}));
  TensorDict parent({3}, {{"child", dict}});
  EXPECT_REFUSED("\"env\" is used twice", parent.set_names({"env"}));
  EXPECT_EQ(parent.names(), (Strings{""}));
}

TensorDict two_leaves(float a, float b) {
  return TensorDict({2}, {{"a", full({2}, a)}, {{"n", "b"}, full({2, 3}, b)}});
}

TEST(Apply, PairsOperandsByKeyAndNotByPosition) {
  const TensorDict reversed({2}, {{{"n", "b"}, full({2, 3}, 20.F)}, {"a", full({2}, 10.F)}});
  const auto weighted = [](const Tensor& x, const Tensor& y, const Tensor& z) { return x + y * z; };
  TensorDict dict = two_leaves(1, 2);
  EXPECT_TRUE(same(dict.apply(weighted, reversed, dict), two_leaves(11, 42)));
  EXPECT_TRUE(same(reversed - dict, two_leaves(9, 18)));
  EXPECT_TRUE(same(dict += reversed, two_leaves(11, 22)));
  EXPECT_TRUE(same(dict.update_(reversed), two_leaves(10, 20)));
}

TEST(Apply, InPlaceKeepsAddressesAndIsAllOrNothing) {
  TensorDict dict = two_leaves(1, 2).lock();
  const Tensor before = dict["a"];
  dict.apply_([](const Tensor& x, const Tensor& y) { return x * y; }, two_leaves(3, 4));
  EXPECT_TRUE(same(before, full({2}, 3.F)));
  EXPECT_REFUSED("apply_ at \"n.b\": shape [2] does not fit the target's [2, 3]",
                 dict.apply_([](const Tensor&) { return zeros({2}); }));
  EXPECT_TRUE(same(dict, two_leaves(3, 8)));
}

TEST(Apply, ErrorsNameTheKey) {
  const TensorDict dict = two_leaves(1, 2);
  EXPECT_REFUSED("apply at \"a\": shape [] does not begin",
                 dict.apply([](const Tensor& x) { return sum(x); }));
  EXPECT_REFUSED("add at \"n.b\": shapes [2, 3] and [2]",
                 dict.apply([](const Tensor& x) { return x + ones({2}); }));
  EXPECT_REFUSED("add at \"a\": an operand has nothing", dict + dict.exclude_keys({"a"}));
  EXPECT_REFUSED("add at \"a\": only one of the operands", dict.exclude_keys({"a"}) + dict);
}

TEST(DictArithmetic, TakesNumbersBatchShapedTensorsAndBroadcastDicts) {
  const TensorDict dict = two_leaves(1, 2);
  EXPECT_TRUE(same(8 / dict * 2 - 1, two_leaves(15, 7)));
  EXPECT_TRUE(same(-dict + dict(0), two_leaves(0, 0)));
  EXPECT_TRUE(same(dict * tensor({1.F, 10.F}), stack({dict(0), two_leaves(10, 20)(0)})));
  EXPECT_EQ(texts((sample_dict() + 1).non_tensor("tag"))[5], "5");
  EXPECT_FALSE(equal(dict, two_leaves(1, 2.00001)));
  EXPECT_TRUE(allclose(dict, two_leaves(1, 2.00001)));
  EXPECT_FALSE(equal(sample_dict(), sample_dict().set("tag", "0")));
  EXPECT_FALSE(equal(dict.exclude_keys({"a"}), dict));
}

TEST(DictArithmetic, InPlaceChangesNothingIfOneTensorCannotTakeItsResult) {
  TensorDict dict = two_leaves(1, 2).set("count", arange(2));
  EXPECT_REFUSED("divide at \"count\"", dict /= 2);
  EXPECT_TRUE(same(dict.exclude_keys({"count"}), two_leaves(1, 2)));

  dict = two_leaves(3, 6);
  EXPECT_TRUE(same(dict /= dict.tensor("a"), two_leaves(1, 2)));
}

}  // namespace
}  // namespace tdict::test
