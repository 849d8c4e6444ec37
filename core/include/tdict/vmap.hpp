// Running a function over a batch dimension in one pass.
#pragma once

#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "tdict/record.hpp"

namespace tdict {

/// The dimension of an argument to map over, or `unmapped`.
using InDim = std::optional<std::int64_t>;
inline constexpr InDim unmapped;

namespace detail {

template <class T>
concept Mappable = std::convertible_to<T, Tensor> || std::same_as<T, TensorDict> || kIsRecord<T>;

/// One call of a mapped function. It hides the mapped dimension of the arguments, and brings it back in the
/// results; see `TensorImpl` for what operations do with it meanwhile.
class MappedCall {
 public:
  MappedCall(Span<InDim> in_dims, std::size_t arguments, std::int64_t out_dim);
  MappedCall(const MappedCall&) = delete;
  ~MappedCall();

  [[nodiscard]] Tensor enter(const Tensor& argument, std::size_t position);
  [[nodiscard]] TensorDict enter(const TensorDict& argument, std::size_t position);
  template <class T>
  [[nodiscard]] Record<T> enter(const Record<T>& argument, std::size_t position) {
    return Record<T>::from_dict(enter(argument.to_dict(), position));
  }
  template <class T>
    requires(!Mappable<T>)
  [[nodiscard]] const T& enter(const T& argument, std::size_t position) const {
    check_unmapped(position);
    return argument;
  }

  /// Throws if no argument was mapped.
  void check_entered() const;

  [[nodiscard]] Tensor leave(const Tensor& result) const;
  [[nodiscard]] TensorDict leave(const TensorDict& result) const;
  template <class T>
  [[nodiscard]] Record<T> leave(const Record<T>& result) const {
    return Record<T>::from_dict(leave(result.to_dict()));
  }
  template <class Tuple>
    requires requires { std::tuple_size<Tuple>::value; }
  [[nodiscard]] auto leave(const Tuple& results) const {
    return std::apply([this](const auto&... result) { return std::make_tuple(this->leave(result)...); },
                      results);
  }

 private:
  /// The argument's mapped dimension, whose size is checked against the other arguments'.
  [[nodiscard]] std::optional<int> mapped_dim(Dims shape, std::size_t position);
  void check_unmapped(std::size_t position) const;

  Span<InDim> in_dims_;
  std::int64_t out_dim_;
  int level_;
  std::optional<std::int64_t> size_;
};

}  // namespace detail

/// Returns a function that gives what stacking the results of `function` on each slice of its arguments
/// would, but calls it only once: every operation inside works on all slices together. Maps can be nested.
///
/// `in_dims` has an entry for each argument; by default tensors, dicts and records are mapped over their
/// first dimension, and anything else is passed through. `function` returns one of those three, or a tuple.
///
/// Inside, reading a mapped tensor's elements (`item`, `data`, use as a mask) and writing it into an
/// unmapped one throw. `rand` gives all slices the same values; `uniform_(empty_like(x))` does not. Mapped
/// tensors must not be kept beyond the call. A lazy stack is mapped as a dense copy.
template <class F>
[[nodiscard]] auto vmap(F function, std::vector<InDim> in_dims = {}, std::int64_t out_dim = 0) {
  return [function = std::move(function), in_dims = std::move(in_dims), out_dim](const auto&... arguments) {
    detail::MappedCall call(in_dims, sizeof...(arguments), out_dim);
    auto slices = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::tuple<decltype(call.enter(arguments, I))...>{call.enter(arguments, I)...};
    }(std::make_index_sequence<sizeof...(arguments)>());
    call.check_entered();
    return call.leave(std::apply(function, slices));
  };
}

}  // namespace tdict
