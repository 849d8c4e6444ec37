// Getting parameters out of a module, and running it with others.
#pragma once

#include <utility>
#include <vector>

#include "tdict/creation.hpp"
#include "tdict/nn/module.hpp"

namespace tdict::nn {

/// The module's own tensors in a dict that mirrors its parts. Parts without parameters are left out.
[[nodiscard]] TensorDict parameters(ModuleRef module);
/// The same tensors, in the order of their visit.
[[nodiscard]] std::vector<Tensor> parameter_list(ModuleRef module);

/// Replaces each parameter by `function(parameter)`.
void transform_parameters(ModuleRef module, detail::FunctionRef<Tensor(const Tensor&)> function);

/// A copy that shares no elements.
template <Module M>
[[nodiscard]] M deep_copy(M module) {
  transform_parameters(module, [](const Tensor& parameter) { return parameter.clone(); });
  return module;
}

/// Swaps parameters into a module, and swaps the originals back when it ends. No elements are copied.
///
/// The module must stay where it is, and no other thread may use it meanwhile. If a key names no parameter,
/// or a shape differs, the constructor throws and the module is unchanged.
class [[nodiscard]] ParameterScope {
 public:
  /// With `Missing::Ignore`, parameters that the dict lacks stay as they are.
  ParameterScope(ModuleRef module, const TensorDict& replacements, Missing missing = Missing::Throw);
  /// One tensor for each of `parameter_list`.
  ParameterScope(ModuleRef module, Span<Tensor> replacements);
  ParameterScope(const ParameterScope&) = delete;
  ~ParameterScope();

  /// Leaves the replacements in the module for good.
  void keep() { swaps_.resize(0); }

  /// A parameter, and the tensor that is out of the module at present.
  using Swaps = SmallVector<std::pair<Tensor*, Tensor>, 16>;

 private:
  explicit ParameterScope(Swaps swaps);

  Swaps swaps_;
};

/// Calls `module` with `replacements`, a dict or a list, in place of its parameters.
template <Module M, class Parameters, class... Args>
auto functional_call(M& module, const Parameters& replacements, Args&&... args) {
  const ParameterScope scope(module, replacements);
  return module(std::forward<Args>(args)...);
}

/// A module without parameters of its own, which takes them with each call. Each thread needs its own copy.
template <Module M>
class Functional {
 public:
  explicit Functional(M module) : module_(std::move(module)) {
    // Only the shapes are kept, to check the parameters of each call against.
    const Tensor nothing = scalar(0);
    transform_parameters(module_, [&](const Tensor& parameter) { return nothing.expand(parameter.shape()); });
  }

  template <class Parameters, class... Args>
  auto operator()(const Parameters& parameters, Args&&... args) const {
    return functional_call(module_, parameters, std::forward<Args>(args)...);
  }

 private:
  mutable M module_;
};

}  // namespace tdict::nn
