// Elementwise operations by name, for the operators on tensors and on dicts.
#pragma once

#include "kernel/functions.hpp"
#include "tdict/tensor.hpp"

namespace tdict::detail {

[[nodiscard]] Tensor unary(kernel::UnaryOp op, const Tensor& x);
[[nodiscard]] Tensor binary(kernel::BinaryOp op, const Operand& a, const Operand& b);
[[nodiscard]] Tensor choose(const Tensor& condition, const Operand& a, const Operand& b);

/// Throws unless `target` can take the result of `target op other`.
void check_update(kernel::BinaryOp op, const Tensor& target, const Operand& other);
/// Stores that result, for arguments that have passed the check.
void update(kernel::BinaryOp op, const Tensor& target, const Operand& other);

[[nodiscard]] std::string_view name_of(kernel::BinaryOp op);

}  // namespace tdict::detail
