// Modules that read their inputs from a dict and write their outputs to it.
#pragma once

#include <tuple>
#include <vector>

#include "tdict/nn/module.hpp"

namespace tdict::nn {

class KeyedModule {
 public:
  /// The most tensors that a wrapped function can take.
  static constexpr std::size_t kMaxInputs = 8;
  using Tensors = SmallVector<Tensor, 4>;

  /// `KeyedModule({"obs"}, {"action"}, policy)`
  ///
  /// `function` is a module or a plain function. It takes a tensor for each input key and returns a tensor,
  /// or a tuple or vector of them, for the output keys; or it takes a `TensorDict&` and does its own reading
  /// and writing. Spell out a lambda's parameter types. Its parameters appear under "module".
  template <class F>
  KeyedModule(std::vector<Path> in_keys, std::vector<Path> out_keys, F function)
      : in_keys_(std::move(in_keys)), out_keys_(std::move(out_keys)), body_(Body<F>{std::move(function)}) {}

  [[nodiscard]] const std::vector<Path>& in_keys() const { return in_keys_; }
  [[nodiscard]] const std::vector<Path>& out_keys() const { return out_keys_; }

  /// Adds the outputs to `dict` itself, and returns it.
  TensorDict operator()(TensorDict dict) const {
    body_(dict, *this);
    return dict;
  }
  /// Runs on bare tensors, one for each input key, and returns one for each output key.
  [[nodiscard]] Tensors dispatch(Span<Tensor> inputs) const;

  void visit_parameters(ParameterVisitor& visit) { visit("module", body_); }

 private:
  template <class F>
  struct Body {
    void operator()(TensorDict& dict, const KeyedModule& keys) {
      if constexpr (std::is_invocable_v<F&, TensorDict&>) {
        function(dict);
      } else {
        call<>(dict, keys);
      }
    }

    /// Tries `I...` inputs, then one more, until the count is that of the keys.
    template <std::size_t... I>
    void call(TensorDict& dict, const KeyedModule& keys) {
      if constexpr (std::is_invocable_v<F&, decltype(static_cast<void>(I), Tensor())...>) {
        if (keys.in_keys_.size() == sizeof...(I)) {
          return keys.write(dict, as_tensors(function(dict.tensor(keys.in_keys_[I])...)));
        }
      }
      if constexpr (sizeof...(I) < kMaxInputs) {
        call<I..., sizeof...(I)>(dict, keys);
      } else {
        keys.fail_input_count();
      }
    }

    void visit_parameters(ParameterVisitor& visit) {
      if constexpr (Module<F>) function.visit_parameters(visit);
    }

    F function;
  };

  template <class Result>
  static Tensors as_tensors(const Result& result) {
    if constexpr (std::convertible_to<Result, Tensor>) {
      return {result};
    } else if constexpr (std::convertible_to<Result, Span<Tensor>>) {
      return Span<Tensor>(result);
    } else {
      return std::apply([](const auto&... tensors) { return Tensors{tensors...}; }, result);
    }
  }
  void write(TensorDict& dict, Span<Tensor> outputs) const;
  [[noreturn]] void fail_input_count() const;

  std::vector<Path> in_keys_;
  std::vector<Path> out_keys_;
  AnyModule<void(TensorDict&, const KeyedModule&)> body_;
};

/// Runs `modules` in order on one dict. Its inputs are those that no earlier module writes, and its outputs
/// are those of all the modules, in the order in which they are last written.
[[nodiscard]] KeyedModule sequence(std::vector<KeyedModule> modules);

}  // namespace tdict::nn
