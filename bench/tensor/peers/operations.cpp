#include "operations.hpp"

#include <ATen/ATen.h>
#include <ATen/DLConvertor.h>

namespace peer {

using namespace tdict;

// Both expressions see the inputs as `x`.
#define OPERATION(name, ours, theirs)                                    \
  Operation {                                                            \
    name, [](const Inputs<Tensor>& x) -> Tensor { return ours; },        \
        [](const Inputs<at::Tensor>& x) -> at::Tensor { return theirs; } \
  }

const std::vector<Operation>& operations() {
  static const std::vector<Operation> list{
      OPERATION("select", x.a.select(0, 1), x.a.select(0, 1)),
      OPERATION("slice", x.a(all, Slice{1, 5}), x.a.slice(1, 1, 5)),
      OPERATION("clone", x.a.clone(), x.a.clone(at::MemoryFormat::Contiguous)),
      OPERATION("copy_", x.target.copy_(x.a), x.target.copy_(x.a)),
      OPERATION("full_like", full_like(x.a, 2), at::full_like(x.a, 2)),
      OPERATION("to float64", x.a.to(DType::Float64),
                x.a.to(at::kDouble, false, false, at::MemoryFormat::Contiguous)),
      OPERATION("to float16", x.a.to(DType::Float16),
                x.a.to(at::kHalf, false, false, at::MemoryFormat::Contiguous)),
      OPERATION("stack", stack({x.a, x.b, x.a}), at::stack({x.a, x.b, x.a})),
      OPERATION("cat, last dimension", cat({x.a, x.b, x.a}, 1), at::cat({x.a, x.b, x.a}, 1)),
      OPERATION("read listed rows", x.a(x.rows), x.a.index_select(0, x.rows)),
      OPERATION("write listed rows", x.target.index_put_({x.rows}, x.a(0)),
                x.target.index_put_({x.rows}, x.a[0])),
      OPERATION("read by mask", x.a(x.mask), x.a.masked_select(x.mask)),
      OPERATION("add", x.a + x.b, x.a + x.b),
      OPERATION("add a row", x.a + x.row, x.a + x.row),
      OPERATION("add in place", x.target += x.a, x.target.add_(x.a)),
      OPERATION("multiply by a number", x.a * 3, x.a * 3),
      OPERATION("divide", x.a / x.b, x.a / x.b),
      OPERATION("less", x.a < x.b, x.a < x.b),
      OPERATION("where", where(x.mask, x.a, x.b), at::where(x.mask, x.a, x.b)),
      OPERATION("relu", relu(x.a), at::relu(x.a)),
      OPERATION("exp", exp(x.a), at::exp(x.a)),
      OPERATION("tanh", tanh(x.a), at::tanh(x.a)),
      OPERATION("sigmoid", sigmoid(x.a), at::sigmoid(x.a)),
      OPERATION("sum", sum(x.a), at::sum(x.a)),
      OPERATION("sum of each row", sum(x.a, 1), at::sum(x.a, 1)),
      OPERATION("sum of each column", sum(x.a, 0), at::sum(x.a, 0)),
      OPERATION("max of each row", max(x.a, 1), at::amax(x.a, 1)),
      OPERATION("argmax of each row", argmax(x.a, 1), at::argmax(x.a, 1)),
      OPERATION("var of each row", var(x.a, 1), at::var(x.a, 1)),
      OPERATION("softmax", softmax(x.a), at::softmax(x.a, -1)),
      OPERATION("layer_norm", layer_norm(x.a, x.row, x.row),
                at::layer_norm(x.a, x.row.sizes(), x.row, x.row)),
      OPERATION("matmul", matmul(x.a, x.b), at::matmul(x.a, x.b)),
      OPERATION("matrix by vector", matmul(x.a, x.row), at::matmul(x.a, x.row)),
      OPERATION("linear", linear(x.b, x.a, x.row), at::linear(x.b, x.a, x.row)),
  };
  return list;
}

Fixture::Fixture(std::int64_t size, Layout layout, at::ScalarType type) {
  const auto random = [&](at::IntArrayRef shape) {
    return (at::isFloatingType(type) ? at::randn(shape) : at::randint(type == at::kByte ? 0 : -3, 4, shape))
        .to(type);
  };
  theirs = {random({size, layout == Layout::Stepped ? 2 * size : size}),
            random({size, size}),
            random({size}),
            at::rand({size, size}) < 0.5,
            at::randint(size, {size}, at::kLong),
            random({size, size})};
  const auto copy = [](const at::Tensor& x) { return from_dlpack(at::toDLPack(x)).clone(); };
  ours = {copy(theirs.a),    copy(theirs.b),    copy(theirs.row),
          copy(theirs.mask), copy(theirs.rows), copy(theirs.target)};

  if (layout == Layout::Transposed) {
    ours.a = ours.a.transpose(0, 1);
    theirs.a = theirs.a.transpose(0, 1);
  } else if (layout == Layout::Stepped) {
    ours.a = ours.a(all, Slice{.step = 2});
    theirs.a = theirs.a.slice(1, 0, 2 * size, 2);
  }
}

}  // namespace peer
