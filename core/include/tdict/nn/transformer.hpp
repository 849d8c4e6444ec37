// The encoder-decoder transformer, as PyTorch's `nn.Transformer` computes it in evaluation mode.
#pragma once

#include <optional>

#include "tdict/nn/layers.hpp"

namespace tdict::nn {

/// The defaults are the base model of "Attention Is All You Need".
struct TransformerConfig {
  std::int64_t width = 512;
  std::int64_t heads = 8;
  int encoder_layers = 6;
  int decoder_layers = 6;
  std::int64_t feedforward_width = 2048;
  Init init = Init::Random;
};

/// Self-attention, then in a decoder attention to the encoder's output, then a feed-forward block. Each
/// block's output is added to its input and normalised.
struct TransformerLayer {
  enum class Role : std::uint8_t { Encoder, Decoder };

  TransformerLayer(const TransformerConfig& config, Role role);

  /// Only a decoder's layer uses `memory`. `mask` applies to the self-attention.
  Tensor operator()(const Tensor& x, const Tensor& memory = {}, const Tensor& mask = {}) const;
  void visit_parameters(ParameterVisitor& visit);

  MultiheadAttention self_attn;
  std::optional<MultiheadAttention> multihead_attn;
  Linear linear1;
  Linear linear2;
  std::vector<LayerNorm> norms;  ///< One after each block.
};

/// An encoder or a decoder: layers, then a norm.
struct TransformerStack {
  TransformerStack(const TransformerConfig& config, TransformerLayer::Role role);

  Tensor operator()(const Tensor& x, const Tensor& memory = {}, const Tensor& mask = {}) const;
  void visit_parameters(ParameterVisitor& visit);

  std::vector<TransformerLayer> layers;
  LayerNorm norm;
};

struct Transformer {
  explicit Transformer(const TransformerConfig& config = {});

  /// Both are [sequence, batch, width], and the result has the shape of `target`.
  Tensor operator()(const Tensor& source, const Tensor& target, const Tensor& target_mask = {}) const;
  void visit_parameters(ParameterVisitor& visit);

  TransformerStack encoder;
  TransformerStack decoder;
};

}  // namespace tdict::nn
