#include "random_index.hpp"

namespace tdict::test {
namespace {

/// Two members that differ in the shape of "a" and in one key, stacked on dimension 1.
TensorDict heterogeneous() {
  return lazy_stack({TensorDict({3}, {{"a", zeros({3, 1})}, {"x", zeros({3})}}),
                     TensorDict({3}, {{"a", zeros({3, 2})}, {"y", zeros({3})}})},
                    1);
}

TensorDict random_dict(Chance& chance, const Sizes& batch) {
  Sizes longer = batch;
  longer.push_back(2);
  Strings tags(count_of(batch));
  for (std::string& tag : tags) tag = std::to_string(chance.between(0, 99));
  return TensorDict(
      batch,
      {{"a", chance.tensor(batch)}, {{"n", "b"}, chance.tensor(longer)}, {"tag", strings(batch, tags)}});
}

TEST(LazyStack, ReadsAndWritesAsTheDenseStackDoes) {
  for_all(150, [](Chance& chance) {
    Sizes batch(chance.between(1, 3));
    for (std::int64_t& size : batch) size = chance.between(1, 3);
    TensorDict dense = random_dict(chance, batch);
    const std::int64_t dim = chance.between(0, dense.rank() - 1);
    TensorDict lazy = lazy_stack(dense.clone().unbind(dim), dim);

    const Sizes order = chance.permutation(dense.rank());
    EXPECT_TRUE(same(lazy.permute(order).to_dense(), dense.permute(order)));
    const RandomIndex index(chance, batch);
    EXPECT_TRUE(same(lazy.index(index.parts), dense.index(index.parts)));

    const TensorDict values = random_dict(chance, index.shape);
    EXPECT_TRUE(same(lazy.index_put_(index.parts, values).to_dense(), dense.index_put_(index.parts, values)));
  });
}

TEST(LazyStack, HoldsItsMembersByReference) {
  TensorDict first = sample_dict();
  TensorDict lazy = lazy_stack({first, sample_dict(10)});
  EXPECT_TRUE(lazy(0).is(first));
  EXPECT_TRUE(lazy(Slice{0, 1}).members()[0].is(first));
  EXPECT_TRUE(lazy.dict("n").is_lazy());

  lazy[{"n", "new"}] = counting({2, 3, 2});
  lazy.set_("a", ones({2, 3, 2})).rename("tag", "label").update(TensorDict({}, {{"late", zeros({2, 3, 2})}}));
  EXPECT_TRUE(same(first[{"n", "new"}], counting({3, 2})));
  EXPECT_TRUE(same(first["a"], ones({3, 2})));
  EXPECT_EQ(paths(lazy), (Strings{"a", "n", "n.b", "n.new", "label", "late"}));
  EXPECT_EQ(paths(first), paths(lazy));
}

TEST(LazyStack, ListsCommonKeysAndRefusesToReadDifferingShapes) {
  const TensorDict lazy = heterogeneous();
  EXPECT_EQ(sizes(lazy.shape()), (Sizes{3, 2}));
  EXPECT_EQ(lazy.keys(), (Strings{"a"}));
  EXPECT_TRUE(lazy.contains("a", Walk::Leaves));
  EXPECT_FALSE(lazy.contains("x"));
  EXPECT_REFUSED("get at \"a\": input 1 has shape [3, 2], but input 0 has [3, 1]", lazy["a"]);
  EXPECT_REFUSED("to_dense at \"a\"", lazy.to_dense());
  EXPECT_EQ(lazy(0, 1).keys(), (Strings{"a", "y"}));
  EXPECT_EQ(lazy.exclude_keys({"a"})(all, 0).keys(), (Strings{"x"}));
  EXPECT_REFUSED("lazy_stack: input 1 has shape [2]", lazy_stack({TensorDict({3}), TensorDict({2})}));
}

TEST(LazyStack, InPlaceApplyReachesEveryLeafOfEveryMember) {
  TensorDict lazy = heterogeneous().lock();
  const Tensor own = lazy.members()[1]["y"];
  std::vector<Sizes> seen;
  const TensorDict result = lazy.apply_([&](const Tensor& x) {
    seen.push_back(sizes(x.shape()));
    return x + 1;
  });
  EXPECT_TRUE(result.is(lazy));
  EXPECT_EQ(seen, (std::vector<Sizes>{{3, 1}, {3}, {3, 2}, {3}}));
  EXPECT_TRUE(same(own, ones({3})));
  EXPECT_TRUE(same(lazy, ones_like(heterogeneous())));
}

TEST(LazyStack, OperandsAreIndexedAlongTheStackDimension) {
  const TensorDict lazy = ones_like(heterogeneous());
  const TensorDict doubled = lazy.apply([](const Tensor& x, const Tensor& y) { return x + y; }, lazy);
  EXPECT_EQ(doubled.stack_dim(), 1);
  EXPECT_TRUE(same(doubled, full_like(lazy, 2)));
  EXPECT_EQ(numbers((lazy * counting({3, 2})).members()[1]["y"]), (Numbers{1, 3, 5}));

  const TensorDict dense = sample_dict();
  const TensorDict split = lazy_stack(dense.unbind(1), 1);
  EXPECT_TRUE(same(split + dense, dense * 2));
  EXPECT_TRUE(same(dense + split, dense * 2));
}

TEST(LazyStack, NestsInDictsAndInOtherLazyStacks) {
  const TensorDict holder({3}, {{"agents", heterogeneous()}});
  EXPECT_EQ(holder(1).dict("agents").stack_dim(), 0);
  EXPECT_EQ(sizes(holder(pick({0, 0})).dict("agents").members()[1]["a"].shape()), (Sizes{2, 2}));

  const TensorDict row = lazy_stack(sample_dict().unbind(0));
  const TensorDict grid = lazy_stack({row, row}, 1);
  EXPECT_TRUE(same(grid[{"n", "b"}], stack({sample_dict(), sample_dict()}, 1)[{"n", "b"}]));
  EXPECT_TRUE(same(grid.reshape({12}), stack({row, row}, 1).flatten()));
}

TEST(LazyStack, RenamingMovesEachMembersOwnEntry) {
  TensorDict lazy = heterogeneous();
  const Tensor own = lazy.members()[1]["a"];
  EXPECT_REFUSED("there already is an entry \"y\"", lazy.rename("a", "y"));
  EXPECT_TRUE(same(lazy, heterogeneous()));
  EXPECT_TRUE(own.is(lazy.rename("a", {"n", "b"}).members()[1][{"n", "b"}]));
  EXPECT_REFUSED("nested in itself", lazy.rename("n", {"n", "sub"}));

  TensorDict holder({3}, {{"agents", lazy}});
  EXPECT_REFUSED("into or out of a lazy stack", holder.rename({"agents", "n"}, "n"));
  holder.rename({"agents", "n", "b"}, {"agents", "c"});
  EXPECT_TRUE(own.is(lazy.members()[1]["c"]));
}

TEST(LazyStack, CompoundAssignmentToAnEntryReachesTheMembers) {
  TensorDict lazy = lazy_stack(sample_dict().unbind());
  lazy["a"] += 1;
  EXPECT_TRUE(same(lazy["a"], counting({3, 2}, 1)));
}

TEST(LazyStack, SelectingNoMemberKeepsTheKeys) {
  const TensorDict lazy = lazy_stack(sample_dict().unbind());
  EXPECT_TRUE(same(lazy(lazy["a"] < 0), sample_dict()(lazy["a"] < 0)));
  EXPECT_TRUE(heterogeneous()(all, Slice{0, 0}).keys().empty());
}

TEST(LazyStack, ASetThatOneMemberRefusesChangesNone) {
  const TensorDict first({2});
  TensorDict lazy = lazy_stack({first, TensorDict({2}).lock()});
  EXPECT_REFUSED("locked", lazy.set("a", zeros({2, 2})));
  EXPECT_TRUE(first.keys().empty());
}

}  // namespace
}  // namespace tdict::test
