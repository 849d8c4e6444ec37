// Modules: callable values that hold parameters. For inference only; there are no gradients.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tdict/value.hpp"

namespace tdict::nn {

class ParameterVisitor;

/// Any copyable type that can show its parameters and its parts to a visitor:
///
///     void visit_parameters(ParameterVisitor& visit) { visit("scale", scale); visit("inner", inner); }
///
/// Copies of a module share their tensors' elements; see `deep_copy`.
template <class M>
concept Module = requires(M& module, ParameterVisitor& visit) { module.visit_parameters(visit); };

class ParameterVisitor {
 public:
  /// An undefined tensor, such as a bias that is left out, is not a parameter.
  void operator()(std::string_view name, Tensor& parameter) {
    if (parameter.defined()) on_parameter(name, parameter);
  }
  template <Module M>
  void operator()(std::string_view name, M& part) {
    enter(name);
    part.visit_parameters(*this);
    leave();
  }
  template <class T>
  void operator()(std::string_view name, std::vector<T>& parts) {
    enter(name);
    numbered(parts);
    leave();
  }
  /// Visits the elements under the names "0", "1" and so on.
  template <class T>
  void numbered(std::vector<T>& parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) (*this)(std::to_string(i), parts[i]);
  }

 protected:
  ~ParameterVisitor() = default;
  virtual void on_parameter(std::string_view name, Tensor& parameter) = 0;
  /// `name` lasts until the matching `leave`.
  virtual void enter(std::string_view /*name*/) {}
  virtual void leave() {}
};

/// A module of any type, borrowed for the length of a call.
class ModuleRef {
 public:
  template <Module M>
  ModuleRef(M& module)
      : module_(&module), visit_([](void* target, ParameterVisitor& visit) {
          static_cast<M*>(target)->visit_parameters(visit);
        }) {}

  void accept(ParameterVisitor& visit) const { visit_(module_, visit); }

 private:
  void* module_;
  void (*visit_)(void*, ParameterVisitor&);
};

template <class Signature>
class AnyModule;

/// Holds a module or a plain function with this signature.
template <class Result, class... Args>
class AnyModule<Result(Args...)> {
  using Function = std::function<Result(Args...)>;

 public:
  template <class F>
    requires(!std::same_as<F, AnyModule> && std::is_invocable_r_v<Result, F&, Args...>)
  AnyModule(F function) : function_(std::move(function)) {
    if constexpr (Module<F>) {
      visit_ = [](Function& held, ParameterVisitor& visit) {
        held.template target<F>()->visit_parameters(visit);
      };
    }
  }

  Result operator()(Args... args) const { return function_(std::forward<Args>(args)...); }
  void visit_parameters(ParameterVisitor& visit) {
    if (visit_) visit_(function_, visit);
  }

 private:
  Function function_;
  void (*visit_)(Function&, ParameterVisitor&) = nullptr;
};

/// A module whose parameters are the tensors of a dict.
class ParameterDict {
 public:
  explicit ParameterDict(const TensorDict& dict);
  ParameterDict(const ParameterDict& other) : ParameterDict(other.dict_) {}
  ParameterDict& operator=(const ParameterDict& other) {
    dict_ = ParameterDict(other).dict_;
    return *this;
  }

  /// Locked, and without batch dimensions.
  [[nodiscard]] const TensorDict& dict() const { return dict_; }
  void visit_parameters(ParameterVisitor& visit);

 private:
  TensorDict dict_;
};

}  // namespace tdict::nn
