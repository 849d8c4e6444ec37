// What `stack` and `cat` have in common, for tensors and for dicts.
#pragma once

#include <string_view>

#include "base/fail.hpp"
#include "tdict/tensor.hpp"

namespace tdict::detail {

struct Joining {
  std::string_view name;
  bool adds_dim;
  int dim;

  /// `inputs` are anything with a shape. Throws if there are none, or if `dim` is out of range.
  template <class T>
  [[nodiscard]] static Joining of(std::string_view name, Span<T> inputs, std::int64_t dim) {
    if (inputs.empty()) fail(name, "needs at least one input");
    const bool adds_dim = name != "cat";
    return {name, adds_dim, resolve_dim(name, dim, inputs[0].shape(), adds_dim ? 1 : 0)};
  }

  /// The shape of the result. Throws if the inputs do not fit together.
  template <class T>
  [[nodiscard]] Shape shape(Span<T> inputs) const {
    const Dims first = inputs[0].shape();
    std::int64_t length = 0;
    for (std::int64_t i = 0; i < inputs.size(); ++i) {
      const Dims other = inputs[i].shape();
      if (!fits(first, other)) fail(name, "input ", i, " has shape ", other, ", but input 0 has ", first);
      if (__builtin_add_overflow(length, adds_dim ? 1 : other[dim], &length)) fail(name, "too many elements");
    }
    Shape result = splice(first, dim, adds_dim ? 0 : 1, {length});
    check_shape(name, result);
    return result;
  }

  /// Throws unless the result has the shape of `out`.
  template <class T>
  void check_out(Span<T> inputs, const T& out) const {
    if (const Shape result = shape(inputs); result != out.shape()) {
      fail(name, "the result has shape ", result, ", but out has ", out.shape());
    }
  }

  /// Calls `visit(selection, input)` with the part of a result of this shape that each input fills.
  template <class T, class Visit>
  void for_each_part(Span<T> inputs, Dims result, const Visit& visit) const {
    for (std::int64_t start = 0; const T& input : inputs) {
      const std::int64_t length = adds_dim ? 1 : input.size(dim);
      Selection part(result);
      visit(adds_dim ? part.select(dim, start) : part.narrow(dim, start, length), input);
      start += length;
    }
  }

 private:
  [[nodiscard]] bool fits(Dims a, Dims b) const {
    if (adds_dim || a.size() != b.size()) return a == b;
    return a.first(dim) == b.first(dim) && a.from(dim + 1) == b.from(dim + 1);
  }
};

[[nodiscard]] Tensor join(const Joining& joining, Span<Tensor> inputs);

}  // namespace tdict::detail
