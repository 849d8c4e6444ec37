#include "support.hpp"

namespace tdict::test {
namespace {

using nn::KeyedModule;
using nn::ParameterScope;

struct Scale {
  Tensor operator()(const Tensor& x) const { return x * factor; }
  void visit_parameters(nn::ParameterVisitor& visit) { visit("factor", factor); }

  Tensor factor;
};

nn::Sequential times_six() { return {Scale{scalar(2.F)}, relu, nn::Sequential{abs, Scale{scalar(3.F)}}}; }

int result_for_one(const nn::Sequential& module) { return module(scalar(1.F)).item<int>(); }

TEST(KeyedModule, ReadsAndWritesTheDictThatItIsGiven) {
  const KeyedModule module({"a", {"n", "b"}}, {"sum", {"n", "first"}},
                           [](const Tensor& a, const Tensor& b) { return std::tuple(a + sum(b, -1), a); });
  const TensorDict dict = sample_dict();
  EXPECT_TRUE(module(dict).is(dict));
  EXPECT_EQ(dict.tensor("sum")(0, 1).item<int>(), 206);
  EXPECT_TRUE(dict.tensor({"n", "first"}).is(dict["a"]));
}

TEST(KeyedModule, ASequenceNeedsOnlyTheKeysThatItDoesNotMake) {
  KeyedModule steps = nn::sequence({
      {{"x"}, {"h"}, Scale{scalar(2)}},
      {{"h", "bias"}, {"y"}, [](TensorDict& dict) { dict["y"] = dict["h"] + dict["bias"]; }},
      {{"y"}, {"h"}, Scale{scalar(10)}},
  });
  EXPECT_EQ(steps.in_keys(), (std::vector<Path>{"x", "bias"}));
  EXPECT_EQ(steps.out_keys(), (std::vector<Path>{"y", "h"}));
  EXPECT_EQ(numbers(stack(steps.dispatch({scalar(3), scalar(1)}))), (Numbers{7, 70}));
  EXPECT_EQ(paths(nn::parameters(steps), Walk::Leaves),
            (Strings{"module.0.module.factor", "module.2.module.factor"}));
}

TEST(KeyedModule, RefusesKeysThatDoNotMatchTheFunction) {
  const TensorDict dict = sample_dict();
  EXPECT_REFUSED("there is no entry \"x\"", KeyedModule({"x"}, {"y"}, relu)(dict));
  EXPECT_REFUSED("does not take 2 tensors", KeyedModule({"a", "a"}, {"y"}, relu)(dict));
  EXPECT_REFUSED("gave 1 tensors for 2 output keys", KeyedModule({"a"}, {"y", "z"}, relu)(dict));
  EXPECT_REFUSED("dispatch: got 0 tensors for 1 input keys", KeyedModule({"a"}, {"y"}, relu).dispatch({}));
  const auto second_is_wrong = [](const Tensor& a) { return std::vector{a, sum(a)}; };
  EXPECT_REFUSED("at \"z\"", KeyedModule({"a"}, {"y", "z"}, second_is_wrong)(dict));
  EXPECT_TRUE(same(dict, sample_dict()));
}

TEST(ParameterScope, SwapsInAndRestoresEvenOnAnException) {
  nn::Sequential module = times_six();
  const TensorDict own = nn::parameters(module);
  EXPECT_EQ(paths(own), (Strings{"0", "0.factor", "2", "2.1", "2.1.factor"}));
  EXPECT_EQ(nn::functional_call(module, own + 1, scalar(1.F)).item<int>(), 12);
  EXPECT_REFUSED("undefined", nn::functional_call(module, own + 1, Tensor()));
  EXPECT_TRUE(nn::parameter_list(module)[1].is(own[{"2", "1", "factor"}]));

  ParameterScope(module, own.select_keys({"0"}) * 5, Missing::Ignore).keep();
  EXPECT_EQ(result_for_one(module), 30);
}

TEST(ParameterScope, RefusesParametersThatDoNotFitAndSwapsNone) {
  nn::Sequential module = times_six();
  const auto zeroed = [&] { return zeros_like(nn::parameters(module)); };
  EXPECT_REFUSED("no tensor for \"2.1.factor\"", ParameterScope(module, zeroed().exclude_keys({"2"})));
  EXPECT_REFUSED("no parameter or part \"2.1.facter\"",
                 ParameterScope(module, zeroed().set({"2", "1", "facter"}, scalar(1))));
  EXPECT_REFUSED("at \"2.1.factor\": shape [2] cannot replace the parameter's []",
                 ParameterScope(module, zeroed().set({"2", "1", "factor"}, ones({2}))));
  EXPECT_REFUSED("the module has 2 parameters, but the list has 1",
                 ParameterScope(module, std::vector{scalar(0)}));
  EXPECT_EQ(result_for_one(module), 6);
}

TEST(Functional, TakesItsParametersWithEachCall) {
  nn::Sequential module = times_six();
  const nn::Functional stateless(module);
  EXPECT_EQ(stateless(std::vector{scalar(4), scalar(5)}, scalar(1)).item<int>(), 20);
  EXPECT_EQ(result_for_one(module), 6);

  nn::Sequential copy = nn::deep_copy(module);
  nn::parameters(copy).fill_(1);
  EXPECT_EQ(result_for_one(copy), 1);
  EXPECT_EQ(result_for_one(module), 6);
}

TEST(ParameterDict, IsAModuleThatOwnsItsOwnTree) {
  const TensorDict dict = sample_dict().exclude_keys({"tag"});
  nn::ParameterDict module(dict);
  nn::ParameterDict copy = nn::deep_copy(module);
  const ParameterScope scope(module, dict + 1);
  EXPECT_TRUE(same(module.dict()["a"], counting({3, 2}, 1)));
  EXPECT_TRUE(same(nn::parameters(copy)["a"], dict["a"]));
  EXPECT_TRUE(same(dict["a"], counting({3, 2})));
}

TEST(MultiheadAttention, EachHeadAttendsWithItsOwnSliceOfTheProjections) {
  const nn::MultiheadAttention layer(4, 2);
  const Tensor x = randn({3, 1, 4});
  for (const Tensor& context : {x, randn({5, 1, 4})}) {
    const std::vector<Tensor> own = layer.in_proj(x(all, 0)).split(2, 1);
    const std::vector<Tensor> other = layer.in_proj(context(all, 0)).split(2, 1);
    const Tensor heads =
        cat({attention(own[0], other[2], other[4]), attention(own[1], other[3], other[5])}, 1);
    EXPECT_TRUE(close(layer(x, context)(all, 0), layer.out_proj(heads)));
  }
  EXPECT_REFUSED("width 5 cannot be divided among 2 heads", nn::MultiheadAttention(5, 2));
}

TEST(Transformer, HasPyTorchsParameters) {
  nn::Transformer model({.width = 64,
                         .heads = 4,
                         .encoder_layers = 3,
                         .decoder_layers = 3,
                         .feedforward_width = 64,
                         .init = nn::Init::None});
  std::int64_t values = 0;
  for (const Tensor& parameter : nn::parameter_list(model)) values += parameter.numel();
  EXPECT_EQ(values, 201'856);
  EXPECT_EQ(nn::parameter_list(model).size(), 94);
  EXPECT_EQ(nn::parameters(model).dict({"decoder", "layers", "2"}).keys(),
            (Strings{"self_attn", "multihead_attn", "linear1", "linear2", "norm1", "norm2", "norm3"}));
}

TEST(Transformer, ACausalMaskHidesLaterTargets) {
  const nn::Transformer model({8, 2, 1, 2, 8});
  const Tensor source = randn({4, 2, 8});
  const Tensor target = randn({3, 2, 8});
  const Tensor first_alone = model(source, target(Slice{0, 1}))(0);
  EXPECT_TRUE(close(model(source, target, arange(3).unsqueeze(1) >= arange(3))(0), first_alone));
  EXPECT_FALSE(close(model(source, target)(0), first_alone));
}

}  // namespace
}  // namespace tdict::test
