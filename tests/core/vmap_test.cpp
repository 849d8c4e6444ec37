#include "reference.hpp"

namespace tdict::test {
namespace {

using PairFunction = Tensor (*)(const Tensor&, const Tensor&);

/// Between them they use every kind of operation, on `a` [3, 4] and `b` [4].
const std::vector<PairFunction>& mapped_functions() {
  static const std::vector<PairFunction> functions{
      [](const Tensor& a, const Tensor& b) { return tanh(a * b) + 1; },
      [](const Tensor& a, const Tensor& b) { return where(a > b, a.to(DType::Float64), b(0)); },
      [](const Tensor& a, const Tensor& b) {
        return sum(a) + max(a, 0) * mean(b) + var(a, {0, 1});
      },
      [](const Tensor& a, const Tensor& b) { return matmul(a, b) + matmul(b, b); },
      [](const Tensor& a, const Tensor& b) {
        return matmul(b.expand({2, 5, 4}), a.transpose(0, 1));
      },
      [](const Tensor& a, const Tensor& b) {
        return linear(ones({2, 4}), a, b(Slice{1}));
      },
      [](const Tensor& a, const Tensor& b) { return softmax(a, 0) + layer_norm(a, b, -b); },
      [](const Tensor& a, const Tensor& b) { return attention(a, a, a, b(Slice{1})); },
      [](const Tensor& a, const Tensor& b) {
        return cat({a, b(new_axis), zeros({2, 4})}).transpose(0, 1).reshape({-1});
      },
      [](const Tensor& a, const Tensor& b) {
        return stack({a.unbind()[2], b, a(-1).clone()}, -1);
      },
      [](const Tensor& a, const Tensor& b) {
        return a(argmin(a, 0), argmax(b)) + a(all, pick({3, 3, 0, 1}));
      },
      [](const Tensor& a, const Tensor& b) {
        return zeros_like(a + b).index_put_({all, argmax(b)}, a(all, 0)) -= b;
      },
      [](const Tensor&, const Tensor&) { return arange(2); },
  };
  return functions;
}

/// What vmap must equal.
template <class F>
Tensor looped(const F& function, const Tensor& a, InDim a_dim, const Tensor& b, InDim b_dim, int out_dim) {
  std::vector<Tensor> results;
  for (std::int64_t i = 0; i < (a_dim ? a.size(*a_dim) : b.size(*b_dim)); ++i) {
    results.push_back(function(a_dim ? a.select(*a_dim, i) : a, b_dim ? b.select(*b_dim, i) : b));
  }
  return stack(results, out_dim);
}

/// Adds a dimension of `size` at a random place, or with `may_skip` sometimes none.
InDim add_mapped_dim(Chance& chance, Sizes& shape, std::int64_t size, bool may_skip) {
  if (may_skip && chance.one_in(3)) return unmapped;
  const std::int64_t dim = chance.between(0, std::ssize(shape));
  shape.insert(shape.begin() + dim, size);
  return dim;
}

TEST(Vmap, EqualsALoopForEveryOperationAndCanBeNested) {
  for_all(260, [](Chance& chance) {
    const PairFunction function = mapped_functions()[chance.between(0, std::ssize(mapped_functions()) - 1)];
    Sizes a_shape{3, 4};
    Sizes b_shape{4};
    const auto add_level = [&] {
      const std::int64_t size = chance.between(1, 3);
      const InDim a_dim = add_mapped_dim(chance, a_shape, size, true);
      return std::vector{a_dim, add_mapped_dim(chance, b_shape, size, a_dim.has_value())};
    };
    const std::vector<InDim> inner = add_level();
    const int out_dim = chance.one_of({0, -1});
    const auto mapped = vmap(function, inner, out_dim);
    const auto loop = [&](const Tensor& a, const Tensor& b) {
      return looped(function, a, inner[0], b, inner[1], out_dim);
    };
    Tensor a = chance.tensor(a_shape);
    Tensor b = chance.tensor(b_shape);
    EXPECT_TRUE(close(mapped(a, b), loop(a, b)));

    const std::vector<InDim> outer = add_level();
    a = chance.tensor(a_shape);
    b = chance.tensor(b_shape);
    EXPECT_TRUE(close(vmap(mapped, outer)(a, b), looped(loop, a, outer[0], b, outer[1], 0)));
  });
}

TEST(Vmap, CallsTheFunctionOnceWithTheShapeOfOneSlice) {
  std::vector<Sizes> seen;
  const auto [doubled, total] = vmap([&](const Tensor& x, int factor) {
    seen.push_back(sizes(x.shape()));
    return std::pair(x * factor, sum(x));
  })(counting({50, 2}), 2);
  EXPECT_EQ(seen, (std::vector<Sizes>{{2}}));
  EXPECT_TRUE(same(doubled, counting({50, 2}) * 2));
  EXPECT_EQ(total(-1).item<int>(), 197);
}

TEST(Vmap, MapsDictsWithTheirNonTensorValuesAndNames) {
  const TensorDict dict = sample_dict().set("name", "pong").set_names({"time", "env"});
  const auto reverse = [](const TensorDict& column) { return column(pick({2, 1, 0})) + 1; };
  const TensorDict result = vmap(reverse, {1}, 1)(dict);
  EXPECT_TRUE(same(result, reverse(dict)));
  EXPECT_EQ(result.names(), (Strings{"time", ""}));
}

TEST(Vmap, RunsAnEnsembleOfTransformers) {
  const nn::TransformerConfig config{8, 2, 1, 1, 12};
  std::vector<nn::Transformer> models{nn::Transformer(config), nn::Transformer(config)};
  const TensorDict weights = stack({nn::parameters(models[0]), nn::parameters(models[1])});
  const Tensor x = randn({3, 2, 8});
  const nn::Functional model(models[0]);
  EXPECT_TRUE(
      close(vmap(model, {0, unmapped, unmapped})(weights, x, x), stack({models[0](x, x), models[1](x, x)})));
}

TEST(Vmap, LeavesAnUnmappedDictAsItWas) {
  nn::KeyedModule module({"x"}, {"y"}, nn::Linear(2, 3));
  const TensorDict input({}, {{"x", ones({2})}});
  const TensorDict output =
      vmap(nn::Functional(module), {0, unmapped})(nn::parameters(module).expand({4}), input);
  EXPECT_EQ(input.keys(), (Strings{"x"}));
  EXPECT_TRUE(close(output(3)["y"], module.dispatch({ones({2})})[0]));
}

TEST(Vmap, AWriteThatANonTensorValueRefusesChangesNoTensor) {
  const Tensor x = zeros({2, 3});
  const auto write = [](const Tensor& row, const Tensor& position) {
    return TensorDict({3}, {{"a", row}, {"s", "x"}})
        .index_put_({position}, TensorDict({}, {{"a", scalar(1)}, {"s", "y"}}));
  };
  EXPECT_REFUSED("not mapped", vmap(write)(x, arange(2)));
  EXPECT_TRUE(same(x, zeros({2, 3})));
}

TEST(Vmap, RefusesWhatWouldGiveOneSlicesAnswerForAll) {
  const Tensor x = counting({2, 3});
  EXPECT_REFUSED("cannot be read directly",
                 vmap([](const Tensor& row) { return row * sum(row).item<float>(); })(x));
  EXPECT_REFUSED("a mask must not depend", vmap([](const Tensor& row) { return row(row > 1); })(x));
  EXPECT_REFUSED("a tensor that is not mapped",
                 vmap([](const Tensor& row) { return zeros({3}).copy_(row); })(x));

  const auto add = [](const Tensor& a, const Tensor& b) { return a + b; };
  EXPECT_REFUSED("argument 1, of shape [3], is not of size 2", vmap(add)(x, ones({3})));
  EXPECT_REFUSED("at least one argument must be mapped", vmap(add, {unmapped, unmapped})(x, x));
  EXPECT_REFUSED("there are 1 in_dims for 2 arguments", vmap(add, {0})(x, x));
  EXPECT_TRUE(same(vmap(add)(x, x), x * 2));
}

}  // namespace
}  // namespace tdict::test
