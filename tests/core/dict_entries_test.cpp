// Setting, finding, listing and rearranging a dict's entries.
#include "support.hpp"

namespace tdict::test {
namespace {

TEST(TensorDict, ListsEntriesInInsertionOrder) {
  TensorDict dict({2}, {{"z", zeros({2})}, {"n", {{"y", ones({2, 3})}, {"note", "hi"}}}});
  dict["a"] = dict["z"] + 1;
  dict[{"n", "m", "x"}] = dict["a"];
  dict.set("z", ones({2}));

  EXPECT_EQ(dict.keys(), (Strings{"z", "n", "a"}));
  EXPECT_EQ(paths(dict), (Strings{"z", "n", "n.y", "n.note", "n.m", "n.m.x", "a"}));
  EXPECT_EQ(paths(dict, Walk::Leaves), (Strings{"z", "n.y", "n.note", "n.m.x", "a"}));
  EXPECT_TRUE(dict.values()[2].tensor().is(dict[{"n", "m", "x"}]));
  EXPECT_EQ(dict.items()[1].second.dict().non_tensor("note").text(), "hi");
  EXPECT_EQ(dict.nested_items(Walk::Leaves)[3].first, (Path{"n", "m", "x"}));
  EXPECT_EQ(dict.nested_values().size(), 7);
}

TEST(TensorDict, TellsWhatIsThere) {
  const TensorDict dict = sample_dict();
  EXPECT_TRUE(dict.contains("n"));
  EXPECT_FALSE(dict.contains("n", Walk::Leaves));
  EXPECT_FALSE(dict.contains({"a", "b"}));
  EXPECT_FALSE(dict.find({"n", "c"}).has_value());
  EXPECT_REFUSED("get: there is no entry \"n.c\"", dict[{"n", "c"}]);
  EXPECT_REFUSED("get: \"n\" is a dict, not a tensor", dict.tensor("n"));
}

TEST(TensorDict, FindsEachOfManyKeysWhileOthersComeAndGo) {
  TensorDict dict;
  for (int i = 0; i < 100; ++i) dict.set(std::to_string(i), scalar(i));
  const TensorDict before = dict.shallow_copy();
  for (int i = 0; i < 100; i += 3) EXPECT_EQ(dict.pop(std::to_string(i)).tensor().item<int>(), i);
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(dict.contains(std::to_string(i)), i % 3 != 0);
    EXPECT_EQ(before.tensor(std::to_string(i)).item<int>(), i);
  }
}

TEST(TensorDict, SlashesAndDotsInKeysAreOrdinaryCharacters) {
  const TensorDict dict({}, {{"a/b", scalar(1)}, {"a.b", scalar(2)}, {{"a", "b"}, scalar(3)}});
  EXPECT_EQ(dict.keys(), (Strings{"a/b", "a.b", "a"}));
  EXPECT_EQ(dict.tensor("a/b").item<int>(), 1);
  EXPECT_EQ(dict.tensor({"a", "b"}).item<int>(), 3);
}

TEST(TensorDict, RejectedChangesLeaveItAsItWas) {
  TensorDict dict = sample_dict();
  EXPECT_REFUSED("set at \"x.y\": shape [2, 3] does not begin with the batch shape [3, 2]",
                 dict.set({"x", "y"}, zeros({2, 3})));
  EXPECT_REFUSED("set at \"a.b\": \"a\" is a tensor, not a dict", dict.set({"a", "b"}, zeros({3, 2})));
  EXPECT_REFUSED("the value is empty", dict.set("x", Value()));
  EXPECT_REFUSED("update at \"n.b\"",
                 dict.update(TensorDict({}, {{"a", ones({3, 2})}, {{"n", "b"}, ones({3})}})));
  EXPECT_REFUSED("update_ at \"x\": the target has no such entry",
                 dict.update_(TensorDict({}, {{"a", ones({3, 2})}, {"x", ones({3})}})));
  EXPECT_REFUSED("rename: there already is an entry \"n.b\"", dict.rename("a", {"n", "b"}));
  EXPECT_REFUSED("nested in itself", dict.rename("n", {"n", "inner"}));
  EXPECT_TRUE(same(dict, sample_dict()));
}

TEST(TensorDict, CannotBeNestedInItself) {
  TensorDict dict = sample_dict();
  const TensorDict holder({3, 2}, {{"inner", dict}});
  EXPECT_REFUSED("set at \"self\": a dict cannot be nested in itself", dict.set("self", dict));
  EXPECT_REFUSED("nested in itself", dict.set({"n", "new", "self"}, holder));
  EXPECT_REFUSED("nested in itself", dict.dict("n").set("parent", dict));
  EXPECT_TRUE(same(dict, sample_dict()));
  EXPECT_TRUE(same(dict.update(holder).dict("inner"), sample_dict()));
}

TEST(TensorDict, RefusesNestingPastTheLimit) {
  TensorDict dict;
  for (int depth = 1; depth < kMaxDepth; ++depth) dict = TensorDict({}, {{"n", dict}});
  EXPECT_REFUSED("nested only 128 deep", TensorDict({}, {{"n", dict}}));
  EXPECT_REFUSED("a path can have", Path(std::string(kMaxKeyBytes + 1, 'k')));
}

TEST(TensorDict, UpdateRebindsAndItsInPlaceFormCopies) {
  const TensorDict other = sample_dict(50).exclude_keys({"a"});
  TensorDict dict = sample_dict().set({"n", "own"}, zeros({3, 2}));
  const Tensor before = dict[{"n", "b"}];
  dict.update_(other);
  EXPECT_TRUE(before.is(dict[{"n", "b"}]));
  EXPECT_TRUE(same(before, other[{"n", "b"}]));
  EXPECT_EQ(texts(dict.non_tensor("tag"))[0], "50");

  dict.update(other);
  EXPECT_TRUE(dict.tensor({"n", "b"}).is(other[{"n", "b"}]));
  EXPECT_EQ(paths(dict), (Strings{"a", "n", "n.b", "n.own", "tag"}));
}

TEST(TensorDict, SwapsTwoEntriesInPlace) {
  TensorDict dict({}, {{"a", scalar(1)}, {"b", scalar(2)}});
  dict.update_(TensorDict({}, {{"a", dict["b"]}, {"b", dict["a"]}}));
  EXPECT_EQ(numbers(stack({dict["a"], dict["b"]})), (Numbers{2, 1}));
}

TEST(TensorDict, SelectsAndExcludesPathsWithoutTouchingTheSource) {
  const TensorDict dict = sample_dict().set({"n", "c"}, zeros({3, 2}));
  EXPECT_EQ(paths(dict.select_keys({{"n", "c"}, "a"})), (Strings{"n", "n.c", "a"}));
  EXPECT_EQ(paths(dict.select_keys({{"n", "x"}, "tag"}, Missing::Ignore)), (Strings{"tag"}));
  EXPECT_REFUSED("select_keys: there is no entry \"n.x\"", dict.select_keys({{"n", "x"}}));
  EXPECT_EQ(paths(dict.exclude_keys({{"n", "b"}, "tag", "x"})), (Strings{"a", "n", "n.c"}));
  EXPECT_EQ(paths(dict.skeleton()), (Strings{"n"}));
  EXPECT_EQ(paths(dict.shallow_copy().rename({"n", "c"}, "c")), (Strings{"a", "n", "n.b", "tag", "c"}));
  EXPECT_EQ(paths(dict), (Strings{"a", "n", "n.b", "n.c", "tag"}));
}

TEST(TensorDict, UnflatteningUndoesFlattening) {
  const TensorDict flat = sample_dict().flatten_keys("::");
  EXPECT_EQ(flat.keys(), (Strings{"a", "n::b", "tag"}));
  EXPECT_TRUE(same(flat.unflatten_keys("::"), sample_dict()));
}

TEST(TensorDict, FlatteningAndUnflatteningRefuseCollidingKeys) {
  const Tensor x = scalar(1);
  const TensorDict both({}, {{"a.b", x}, {{"a", "b"}, x}});
  EXPECT_REFUSED("another entry also becomes \"a.b\"", both.flatten_keys());
  EXPECT_REFUSED("collides", both.unflatten_keys());
  EXPECT_REFUSED("\"a.b\" collides", TensorDict({}, {{"a", x}, {"a.b", x}}).unflatten_keys());
  EXPECT_REFUSED("\"a\" collides", TensorDict({}, {{"a.b", x}, {"a", x}}).unflatten_keys());
  EXPECT_REFUSED("collides", TensorDict({}, {{{"a", "b"}, x}, {"a.b", x}}).unflatten_keys());
}

TEST(Lock, RefusesStructuralChangesAtEveryLevelButAllowsWrites) {
  TensorDict dict = sample_dict().lock();
  EXPECT_REFUSED("set at \"a\": the dict is locked", dict.set("a", zeros({3, 2})));
  EXPECT_REFUSED("locked", dict.dict("n").pop("b"));
  EXPECT_REFUSED("locked", dict.update(sample_dict()));
  EXPECT_REFUSED("part of a locked one", dict.dict("n").unlock());
  EXPECT_TRUE(same(dict.set_("a", scalar(7))["a"], full({3, 2}, 7.F)));
  EXPECT_TRUE(same(dict.fill_(1)[{"n", "b"}], ones({3, 2, 2})));
  EXPECT_FALSE(dict.clone().is_locked());
  EXPECT_FALSE(dict.unlock().dict("n").is_locked());
}

TEST(Lock, ASharedPartStaysLockedUntilItsLastHolderLetsGo) {
  TensorDict part;
  TensorDict first = TensorDict({}, {{"part", part}}).lock();
  {
    const TensorDict second = TensorDict({}, {{"part", part}}).lock();
    first.unlock();
    EXPECT_TRUE(part.is_locked());
  }
  EXPECT_FALSE(part.unlock().is_locked());
}

TEST(Consolidate, CopiesEveryTensorIntoOneBuffer) {
  const TensorDict dict = sample_dict().set("flags", ones({3, 2}, DType::Bool)).transpose(0, 1);
  const TensorDict packed = dict.consolidate();
  EXPECT_TRUE(same(packed, dict));
  EXPECT_EQ(&packed.tensor("a").storage(), &packed.tensor("flags").storage());
  EXPECT_TRUE(packed.is_consolidated());
  EXPECT_FALSE(dict.is_consolidated());
}

TEST(Consolidate, EntriesAddedAfterwardsAreNeverLost) {
  TensorDict packed = sample_dict().consolidate();
  EXPECT_REFUSED("locked", packed.set("late", ones({3, 2})));
  packed.unlock().set("late", ones({3, 2}));
  EXPECT_FALSE(packed.is_consolidated());

  const Folder folder;
  const TensorDict expected = sample_dict().set("late", ones({3, 2}));
  EXPECT_TRUE(same(packed.consolidate(), expected));
  EXPECT_TRUE(same(save(packed, folder / "dict", {.sync = false}), expected));
}

}  // namespace
}  // namespace tdict::test
