#include "reference.hpp"

namespace tdict::test {
namespace {

TEST(Cat, MatchesTheReferenceForUnequalEmptyAndStridedInputs) {
  for_all(200, [](Chance& chance) {
    Sizes shape = chance.shape(1, 4);
    const std::int64_t dim = chance.between(0, std::ssize(shape) - 1);
    const bool contiguous = chance.one_in(2);
    std::vector<Tensor> inputs;
    std::vector<Naive> models;
    std::int64_t total = 0;
    for (std::int64_t count = chance.between(1, 5); count > 0; --count) {
      total += shape[dim] = chance.between(0, 4);
      const Tensor input = chance.tensor(shape);
      models.emplace_back(inputs.emplace_back(contiguous ? input.contiguous() : input));
    }
    shape[dim] = total;
    const Naive expected(shape, [&](Sizes position) {
      auto model = models.begin();
      for (; position[dim] >= model->shape[dim]; ++model) position[dim] -= model->shape[dim];
      return (*model)(position);
    });

    EXPECT_TRUE(matches(cat(inputs, dim), expected));
    const Tensor out = chance.tensor(shape, chance.one_of({DType::Float32, DType::Int64}));
    cat(inputs, dim - std::ssize(shape), out);
    EXPECT_TRUE(matches(out, expected));
  });
}

TEST(Stack, MatchesTheReferenceAlongEveryDimension) {
  for_all(200, [](Chance& chance) {
    Sizes shape = chance.shape(0, 3);
    const std::int64_t dim = chance.between(0, std::ssize(shape));
    std::vector<Tensor> inputs(chance.between(1, 4));
    std::vector<Naive> models;
    models.reserve(inputs.size());
    for (Tensor& input : inputs) models.emplace_back(input = chance.tensor(shape));
    shape.insert(shape.begin() + dim, std::ssize(inputs));
    const Naive expected(shape, [&](Sizes position) {
      const Naive& model = models[position[dim]];
      position.erase(position.begin() + dim);
      return model(position);
    });

    EXPECT_TRUE(matches(stack(inputs, dim), expected));
    const Tensor out = chance.tensor(shape);
    stack(inputs, dim, out);
    EXPECT_TRUE(matches(out, expected));
  });
}

TEST(Cat, ReadsInputsThatOverlapOutBeforeWritingThem) {
  const Tensor x = counting({6});
  cat({x(Slice{4}), x(Slice{1, 4}), x(Slice{0, 1})}, 0, x);
  EXPECT_EQ(numbers(x), (Numbers{4, 5, 1, 2, 3, 0}));

  const Tensor square = counting({2, 2});
  stack(square.unbind(0), 1, square);
  EXPECT_EQ(numbers(square), (Numbers{0, 2, 1, 3}));
}

TEST(Cat, PromotesMixedTypes) {
  EXPECT_TRUE(same(cat({tensor({1, 2}), tensor({0.5F}), tensor({true})}), tensor({1.F, 2.F, 0.5F, 1.F})));
}

TEST(Cat, RefusesInputsThatDoNotFit) {
  EXPECT_REFUSED("cat: needs at least one input", cat(std::vector<Tensor>()));
  EXPECT_REFUSED("cat: input 2 has shape [2, 4], but input 0 has [1, 3]",
                 cat({zeros({1, 3}), zeros({5, 3}), zeros({2, 4})}));
  EXPECT_REFUSED("stack: input 1 has shape [3], but input 0 has [2]", stack({zeros({2}), zeros({3})}));
  EXPECT_REFUSED("the result has shape [4], but out has [5]", cat({zeros({2}), zeros({2})}, 0, zeros({5})));
  const Tensor huge = zeros({1}).expand({1L << 58});
  EXPECT_REFUSED("too many elements", cat(std::vector<Tensor>(64, huge)));
}

TEST(DictCat, PairsEntriesByKeyAndNotByPosition) {
  const TensorDict first({1}, {{"a", counting({1}, 1)}, {"b", counting({1}, 10)}});
  const TensorDict second({2}, {{"b", counting({2}, 20)}, {"a", counting({2}, 2)}});
  const TensorDict joined = cat({first, second, first});
  EXPECT_EQ(sizes(joined.shape()), (Sizes{4}));
  EXPECT_EQ(numbers(joined["a"]), (Numbers{1, 2, 3, 1}));
  EXPECT_EQ(numbers(joined["b"]), (Numbers{10, 20, 21, 10}));
}

TEST(DictCat, KeepsOneNonTensorValueForEachElementEvenIfTheyAreEqual) {
  const TensorDict one({1}, {{"name", "x"}});
  const TensorDict two({2}, {{"name", "y"}});
  EXPECT_EQ(texts(cat({one, one, one}).non_tensor("name")), (Strings{"x", "x", "x"}));
  EXPECT_EQ(texts(cat({one, one, two}).non_tensor("name")), (Strings{"x", "x", "y", "y"}));
  EXPECT_EQ(texts(stack({two, two}, 1).non_tensor("name")), Strings(4, "y"));
}

TEST(DictStack, UndoesUnbindAlongEveryDimension) {
  const TensorDict dict = sample_dict();
  for (const int dim : {0, 1, -1}) {
    EXPECT_TRUE(same(stack(dict.unbind(dim), dim), dict));
    EXPECT_TRUE(same(cat(dict.split(2, dim), dim), dict));
  }
}

TEST(DictStack, WritesIntoOutWithoutRebindingItsTensors) {
  const TensorDict out = sample_dict(50).lock();
  const Tensor before = out["a"];
  stack(sample_dict().unbind(1), 1, out);
  EXPECT_TRUE(same(out, sample_dict()));
  EXPECT_TRUE(same(before, counting({3, 2})));

  cat({out(Slice{2}), out(Slice{0, 2})}, 0, out);
  EXPECT_TRUE(same(out, sample_dict()(pick({2, 0, 1}))));
}

TEST(DictStack, NamesTheKeyThatDoesNotFit) {
  const TensorDict dict = sample_dict();
  const TensorDict lacking = dict.exclude_keys({{"n", "b"}});
  EXPECT_REFUSED("stack at \"n.b\": input 1 lacks", stack({dict, lacking}));
  EXPECT_REFUSED("stack at \"n.b\": input 0 lacks", stack({lacking, dict}));
  EXPECT_REFUSED("cat at \"a\": input 1 has a non-tensor value", cat({dict, sample_dict().set("a", "text")}));

  const TensorDict out = sample_dict(50);
  EXPECT_REFUSED("cat at \"n.b\"", cat({dict(Slice{0, 1}), lacking(Slice{1})}, 0, out));
  EXPECT_TRUE(same(out, sample_dict(50)));
}

}  // namespace
}  // namespace tdict::test
