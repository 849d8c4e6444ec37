#include "tdict/nn/layers.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "tdict/creation.hpp"
#include "tdict/linalg.hpp"
#include "tdict/random.hpp"

namespace tdict::nn {
namespace {

/// Projects `x` [sequence, batch, width] with `count` of the three thirds of the input projection, from
/// third `first` on. The result is [count, batch, heads, sequence, width / heads].
Tensor project(const MultiheadAttention& layer, const Tensor& x, std::int64_t first, std::int64_t count) {
  const std::int64_t width = layer.in_proj.weight.size(1);
  if (x.rank() != 3 || x.size(2) != width) {
    detail::fail("MultiheadAttention", "needs shape [sequence, batch, ", width, "], got ", x.shape());
  }
  const auto thirds = [&](const Tensor& all) {
    return count == 3 || !all.defined() ? all : all.narrow(0, first * width, count * width);
  };
  return linear(x, thirds(layer.in_proj.weight), thirds(layer.in_proj.bias))
      .unflatten(2, {count, layer.heads, width / layer.heads})
      .permute({2, 1, 3, 0, 4});
}

std::int64_t checked_heads(std::int64_t width, std::int64_t heads) {
  detail::check_shape("MultiheadAttention", {3, width});
  if (heads < 1 || width % heads != 0) {
    detail::fail("MultiheadAttention", "width ", width, " cannot be divided among ", heads, " heads");
  }
  return heads;
}

}  // namespace

Linear::Linear(std::int64_t inputs, std::int64_t outputs, Init init)
    : weight(empty({outputs, inputs})), bias(empty({outputs})) {
  if (init == Init::None) return;
  const double bound = 1 / std::sqrt(static_cast<double>(std::max<std::int64_t>(inputs, 1)));
  uniform_(weight, -bound, bound);
  uniform_(bias, -bound, bound);
}

Tensor Linear::operator()(const Tensor& x) const { return linear(x, weight, bias); }

void Linear::visit_parameters(ParameterVisitor& visit) {
  visit("weight", weight);
  visit("bias", bias);
}

LayerNorm::LayerNorm(std::int64_t width) : weight(ones({width})), bias(zeros({width})) {}

Tensor LayerNorm::operator()(const Tensor& x) const { return layer_norm(x, weight, bias, epsilon); }

void LayerNorm::visit_parameters(ParameterVisitor& visit) {
  visit("weight", weight);
  visit("bias", bias);
}

MultiheadAttention::MultiheadAttention(std::int64_t width, std::int64_t head_count, Init init)
    : heads(checked_heads(width, head_count)),
      in_proj(width, 3 * width, init),
      out_proj(width, width, init) {}

Tensor MultiheadAttention::operator()(const Tensor& x, const Tensor& context, const Tensor& mask) const {
  // Self-attention needs only one product for all three projections.
  const Tensor queries = project(*this, x, 0, x.is(context) ? 3 : 1);
  const Tensor keys_and_values = x.is(context) ? queries : project(*this, context, 1, 2);
  const Tensor mixed =
      attention(queries.select(0, 0), keys_and_values.select(0, -2), keys_and_values.select(0, -1), mask);
  return out_proj(mixed.move_dim(2, 0).flatten(2));
}

void MultiheadAttention::visit_parameters(ParameterVisitor& visit) {
  visit("in_proj_weight", in_proj.weight);
  visit("in_proj_bias", in_proj.bias);
  visit("out_proj", out_proj);
}

Tensor Sequential::operator()(const Tensor& x) const {
  Tensor result = x;
  for (const Layer& layer : layers) result = layer(result);
  return result;
}

}  // namespace tdict::nn
