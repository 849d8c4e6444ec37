#include "support.hpp"

namespace tdict::test {
namespace {

struct Step {
  Tensor reward, action;
  std::string game;
  int level = 1;
  NonTensor note;
  Record<Step> next;
  TDICT_RECORD(Step, reward, action, game, level, note, next)
};
using Steps = Record<Step>;

static_assert(Steps::field_names().size() == 6 && Steps::field_names()[2] == "game");

Steps three_steps(const std::string& game = "pong") {
  return {{3},
          {.reward = counting({3}),
           .game = game,
           .level = 4,
           .note = strings({3}, {"a", "b", "c"}),
           .next = Steps({3, 2}, {.reward = counting({3, 2}), .game = "go"})}};
}

TEST(Record, ShapeOperationsKeepTheTypeAndThePlainFields) {
  const Steps last = three_steps().unsqueeze(0).reshape({3, 1})(pick({2, 0}), 0).unbind()[0];
  EXPECT_EQ(last->reward.item<int>(), 2);
  EXPECT_FALSE(last->action.defined());
  EXPECT_EQ(last.get<"game">(), "pong");
  EXPECT_EQ(last->level, 4);
  EXPECT_EQ(last->note.text(), "c");
  EXPECT_EQ(sizes(last->next.shape()), (Sizes{2}));
  EXPECT_EQ(numbers(last->next->reward), (Numbers{4, 5}));
  EXPECT_REFUSED("the record is unset", last->next->next->game);
}

TEST(Record, JoinsFillsAndApplies) {
  const Steps steps = three_steps();
  EXPECT_TRUE(equal(stack(steps.unbind()), steps));
  const Steps joined = cat({steps, full_like(steps, 7)(Slice{1}), steps.clone()(Slice{0, 1})});
  EXPECT_EQ(numbers(joined->reward), (Numbers{0, 1, 2, 7, 7, 0}));
  EXPECT_EQ(texts(joined->note), (Strings{"a", "b", "c", "b", "c", "a"}));
  EXPECT_EQ(joined->next->game, "go");
  EXPECT_EQ(numbers(steps.apply([](const Tensor& x, const Tensor& y) { return x + y; }, steps)->reward),
            (Numbers{0, 2, 4}));
  EXPECT_REFUSED("at \"game\": the elements of shape [6] have no common value",
                 cat({steps, three_steps("chess")}));
}

TEST(Record, SetChecksTheShapeAndLeavesCopiesAlone) {
  Steps steps = three_steps();
  const Steps copy = steps;
  steps.set<"action">(ones({3, 5})).set<"game">("chess");
  EXPECT_REFUSED("Record at \"reward\": shape [2] does not begin with the batch shape [3]",
                 steps.set<"reward">(ones({2})));
  EXPECT_EQ(steps->game, "chess");
  EXPECT_TRUE(steps->reward.is(copy->reward));
  EXPECT_FALSE(copy->action.defined());
}

TEST(Record, WritesByIndexUnlessAPlainFieldWouldVary) {
  Steps steps = three_steps();
  EXPECT_REFUSED("at \"game\"", steps.index_put_({0}, three_steps("chess")(2)));
  EXPECT_TRUE(equal(steps, three_steps()));
  EXPECT_TRUE(equal(steps.index_put_({0}, three_steps()(2)), three_steps()(pick({2, 1, 2}))));
}

TEST(Record, ConvertsToAndFromDicts) {
  const TensorDict dict = three_steps().to_dict();
  EXPECT_EQ(dict.keys(), (Strings{"reward", "game", "level", "note", "next"}));
  EXPECT_EQ(Steps::from_dict(dict.exclude_keys({"level"}))->level, 1);
  EXPECT_REFUSED("there is no field \"extra\"",
                 Steps::from_dict(dict.shallow_copy().set("extra", ones({3}))));
  EXPECT_REFUSED("at \"level\": \"high\" does not fit",
                 Steps::from_dict(dict.shallow_copy().set("level", "high")));
}

TEST(Record, IsSavedAsATensorclass) {
  const Folder folder;
  save(three_steps().to_dict(), folder / "steps", {.sync = false});
  EXPECT_EQ(folder.read("steps/meta.json"), R"({"action":null,"_type":"<class '__main__.Step'>"})");
  EXPECT_EQ(folder.list("steps/_tensordict/next"), (Strings{"_tensordict", "meta.json"}));

  save_safetensors(load(folder / "steps"), folder / "file", {.sync = false});
  const TensorDict again = save(load_safetensors(folder / "file"), folder / "again", {.sync = false});
  EXPECT_EQ(folder.read("again/meta.json"), folder.read("steps/meta.json"));
  EXPECT_TRUE(equal(Steps::from_dict(again), three_steps()));
}

TEST(Record, CanBeMapped) {
  const auto total = [](const Steps& step) {
    return Steps({}, {.reward = step->reward + sum(step->next->reward)});
  };
  EXPECT_EQ(numbers(vmap(total)(three_steps())->reward), (Numbers{1, 6, 11}));
}

}  // namespace
}  // namespace tdict::test
