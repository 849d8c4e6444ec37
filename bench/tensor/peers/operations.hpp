// The tensor operations that are checked and timed against libtorch.
#pragma once

#include <ATen/core/Tensor.h>

#include <string_view>
#include <tdict/tdict.hpp>
#include <vector>

namespace peer {

/// Square operands. Only `a` has the layout under test.
template <class Tensor>
struct Inputs {
  Tensor a, b;
  Tensor row;     ///< One row like `b`'s.
  Tensor mask;    ///< Bool, half of it true.
  Tensor rows;    ///< As many random row numbers as there are rows.
  Tensor target;  ///< Like `b`, for operations that write.
};

struct Operation {
  std::string_view name;
  tdict::Tensor (*ours)(const Inputs<tdict::Tensor>&);
  at::Tensor (*theirs)(const Inputs<at::Tensor>&);
};

const std::vector<Operation>& operations();

enum class Layout : std::uint8_t { Contiguous, Transposed, Stepped };

/// Equal inputs for both libraries, each in memory from its own allocator.
struct Fixture {
  Fixture(std::int64_t size, Layout layout, at::ScalarType type = at::kFloat);

  Inputs<tdict::Tensor> ours;
  Inputs<at::Tensor> theirs;
};

/// Each returns the exit status.
int check_values();
int time_operations(std::string_view only);

}  // namespace peer
