// The basic layers. Their parameters have PyTorch's names and shapes, so its weights can be swapped in.
#pragma once

#include "tdict/nn/module.hpp"

namespace tdict::nn {

/// How a new layer's weights start out.
enum class Init : std::uint8_t {
  Random,  ///< Uniform within 1 / sqrt(inputs), from the default generator.
  None,    ///< Undefined, which is faster where saved weights will replace them.
};

struct Linear {
  Linear(std::int64_t inputs, std::int64_t outputs, Init init = Init::Random);

  Tensor operator()(const Tensor& x) const;
  void visit_parameters(ParameterVisitor& visit);

  Tensor weight;  ///< [outputs, inputs]
  Tensor bias;    ///< [outputs], or undefined for none.
};

/// Normalises the last dimension.
struct LayerNorm {
  explicit LayerNorm(std::int64_t width);

  Tensor operator()(const Tensor& x) const;
  void visit_parameters(ParameterVisitor& visit);

  Tensor weight;
  Tensor bias;
  double epsilon = 1e-5;
};

struct MultiheadAttention {
  /// Throws unless `width` is a multiple of `head_count`.
  MultiheadAttention(std::int64_t width, std::int64_t head_count, Init init = Init::Random);

  /// Lets each position of `x` attend to `context`, which is `x` again for self-attention. Both are
  /// [sequence, batch, width]. `mask` is as for `attention`: true means that a pair takes part.
  Tensor operator()(const Tensor& x, const Tensor& context, const Tensor& mask = {}) const;
  void visit_parameters(ParameterVisitor& visit);

  std::int64_t heads;
  Linear in_proj;  ///< Gives queries, keys and values, in that order.
  Linear out_proj;
};

/// `Sequential{Linear(4, 8), relu, Linear(8, 2)}`
struct Sequential {
  using Layer = AnyModule<Tensor(const Tensor&)>;

  Sequential(std::initializer_list<Layer> list = {}) : layers(list) {}

  Tensor operator()(const Tensor& x) const;
  void visit_parameters(ParameterVisitor& visit) { visit.numbered(layers); }

  std::vector<Layer> layers;
};

}  // namespace tdict::nn
