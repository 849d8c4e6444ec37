// A callback parameter that neither owns nor allocates.
#pragma once

#include <type_traits>
#include <utility>

namespace tdict::detail {

template <class Signature>
class FunctionRef;

/// Refers to a callable object, which must outlive it.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class F>
    requires(std::is_object_v<F> && std::is_invocable_r_v<Result, const F&, Args...>)
  FunctionRef(const F& function) noexcept
      : function_(&function), call_([](const void* target, Args... args) -> Result {
          return (*static_cast<const F*>(target))(std::forward<Args>(args)...);
        }) {}

  Result operator()(Args... args) const { return call_(function_, std::forward<Args>(args)...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Args...);
};

}  // namespace tdict::detail
