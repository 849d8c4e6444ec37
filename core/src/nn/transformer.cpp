#include "tdict/nn/transformer.hpp"

#include <array>

#include "tdict/elementwise.hpp"

namespace tdict::nn {

TransformerLayer::TransformerLayer(const TransformerConfig& config, Role role)
    : self_attn(config.width, config.heads, config.init),
      linear1(config.width, config.feedforward_width, config.init),
      linear2(config.feedforward_width, config.width, config.init) {
  if (role == Role::Decoder) multihead_attn.emplace(config.width, config.heads, config.init);
  for (int blocks = multihead_attn ? 3 : 2; blocks > 0; --blocks) norms.emplace_back(config.width);
}

Tensor TransformerLayer::operator()(const Tensor& x, const Tensor& memory, const Tensor& mask) const {
  Tensor y = norms.front()(x + self_attn(x, x, mask));
  if (multihead_attn) y = norms[1](y + (*multihead_attn)(y, memory));
  return norms.back()(y + linear2(relu(linear1(y))));
}

void TransformerLayer::visit_parameters(ParameterVisitor& visit) {
  constexpr std::array<std::string_view, 3> kNormNames{"norm1", "norm2", "norm3"};
  visit("self_attn", self_attn);
  if (multihead_attn) visit("multihead_attn", *multihead_attn);
  visit("linear1", linear1);
  visit("linear2", linear2);
  for (std::size_t i = 0; i < norms.size(); ++i) visit(kNormNames.at(i), norms[i]);
}

TransformerStack::TransformerStack(const TransformerConfig& config, TransformerLayer::Role role)
    : norm(config.width) {
  const int count = role == TransformerLayer::Role::Encoder ? config.encoder_layers : config.decoder_layers;
  for (int i = 0; i < count; ++i) layers.emplace_back(config, role);
}

Tensor TransformerStack::operator()(const Tensor& x, const Tensor& memory, const Tensor& mask) const {
  Tensor y = x;
  for (const TransformerLayer& layer : layers) y = layer(y, memory, mask);
  return norm(y);
}

void TransformerStack::visit_parameters(ParameterVisitor& visit) {
  visit("layers", layers);
  visit("norm", norm);
}

Transformer::Transformer(const TransformerConfig& config)
    : encoder(config, TransformerLayer::Role::Encoder), decoder(config, TransformerLayer::Role::Decoder) {}

Tensor Transformer::operator()(const Tensor& source, const Tensor& target, const Tensor& target_mask) const {
  return decoder(target, encoder(source), target_mask);
}

void Transformer::visit_parameters(ParameterVisitor& visit) {
  visit("encoder", encoder);
  visit("decoder", decoder);
}

}  // namespace tdict::nn
