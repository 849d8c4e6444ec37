// Keyed modules, and running a model with other parameters.
#include "fixtures.hpp"

namespace bench {
namespace {

using nn::KeyedModule;
using nn::Linear;

KeyedModule identity() {
  return {{"x"}, {"y"}, [](const Tensor& x) { return x; }};
}

KeyedModule one_step_sequence() {
  return nn::sequence({KeyedModule({"x"}, {"y"}, [](TensorDict& dict) { dict["y"] = dict["x"]; })});
}

void add_keyed(const std::string& name, KeyedModule (*module)()) {
  add_fresh(
      name,
      [=] {
        return std::pair(module(), TensorDict({}, {{"x", zeros({})}}));
      },
      [](auto& x) { return x.first(x.second); });
  add_fresh(
      name + "_dispatch", [=] { return std::pair(module(), zeros({})); },
      [](auto& x) { return x.first.dispatch({x.second}); });
}

nn::Sequential six_layers() {
  return {Linear(2, 2), Linear(2, 2), Linear(2, 2), nn::Sequential{Linear(2, 2), Linear(2, 2), Linear(2, 2)}};
}

struct Net {
  nn::Sequential module = six_layers();
  nn::Functional<nn::Sequential> stateless{module};
  TensorDict nested = nn::parameters(module).clone();
  TensorDict flat = nested.flatten_keys();
  std::vector<Tensor> list = nn::parameter_list(module);
  Tensor input = randn({2, 2});
};

Net net() { return {}; }

struct Swap {
  nn::Transformer module = big_model();
  TensorDict dict = nn::parameters(module);
  nn::ParameterDict container{dict};
};

Swap swap_fixture() { return {}; }

}  // namespace

void add_modules() {
  add_keyed("module/tdmodule", identity);
  add_keyed("module/tdseq", one_step_sequence);

  add("module/instantiation_functorch", six_layers, [](const nn::Sequential& module) {
    nn::Sequential copy = nn::deep_copy(module);
    return std::pair(nn::parameter_list(copy), nn::Functional(nn::deep_copy(copy)));
  });
  add("module/instantiation_td", six_layers, [](const nn::Sequential& module) {
    nn::Sequential copy = nn::deep_copy(module);
    TensorDict parameters = nn::parameters(copy);
    return std::pair(std::move(parameters), nn::Functional(std::move(copy)));
  });

  add("module/exec_functorch", net,
      [](Net& x) { return nn::functional_call(x.module, x.flat.unflatten_keys(), x.input); });
  add("module/exec_functional_call", net, [](Net& x) { return x.stateless(x.list, x.input); });
  add("module/exec_td", net, [](Net& x) { return x.stateless(x.nested, x.input); });
  add("module/exec_td_decorator", net, [](Net& x) {
    const nn::ParameterScope scope(x.module, x.nested);
    return x.module(x.input);
  });

  add("module/to_module_speed[False]", swap_fixture,
      [](Swap& x) { const nn::ParameterScope scope(x.module, x.dict); });
  add("module/to_module_speed[True]", swap_fixture,
      [](Swap& x) { const nn::ParameterScope scope(x.module, x.container.dict()); });
}

}  // namespace bench
