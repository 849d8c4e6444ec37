// Compares each operation's type, shape and values with libtorch's. Tensors cross over through DLPack.
#include <ATen/ATen.h>
#include <ATen/DLConvertor.h>

#include <iostream>

#include "operations.hpp"

namespace peer {
namespace {

/// What is wrong with our result, if anything.
std::string difference(const Operation& operation, const Fixture& fixture, const at::Tensor& expected) {
  at::Tensor actual;
  try {
    actual = at::fromDLPack(tdict::to_dlpack(operation.ours(fixture.ours)));
  } catch (const tdict::Error& error) {
    return error.what();
  }
  if (actual.scalar_type() != expected.scalar_type() || actual.sizes() != expected.sizes()) {
    return c10::str(actual.scalar_type(), actual.sizes(), " instead of ", expected.scalar_type(),
                    expected.sizes());
  }
  const at::ScalarType type = expected.scalar_type();
  const double tolerance = type == at::kDouble        ? 1e-10
                           : type == at::kFloat       ? 2e-4
                           : at::isFloatingType(type) ? 2e-2
                                                      : 0;
  if (at::allclose(actual.to(at::kDouble), expected.to(at::kDouble), tolerance, tolerance, true)) return "";
  return c10::str("off by ", (actual.to(at::kDouble) - expected.to(at::kDouble)).abs().max().item<double>());
}

}  // namespace

int check_values() {
  int compared = 0;
  int wrong = 0;
  for (const auto type : {at::kBool, at::kByte, at::kShort, at::kInt, at::kLong, at::kHalf, at::kBFloat16,
                          at::kFloat, at::kDouble}) {
    for (const std::int64_t size : {5, 67, 401}) {
      for (const Layout layout : {Layout::Contiguous, Layout::Transposed, Layout::Stepped}) {
        // libtorch multiplies other types far too slowly at this size.
        if (size > 100 && type != at::kFloat && type != at::kDouble) continue;
        const Fixture fixture(size, layout, type);
        for (const Operation& operation : operations()) {
          at::Tensor expected;
          try {
            expected = operation.theirs(fixture.theirs);
          } catch (const c10::Error&) {
            continue;  // libtorch does not define this operation for the type.
          }
          ++compared;
          const std::string problem = difference(operation, fixture, expected);
          if (problem.empty()) continue;
          ++wrong;
          std::cout << operation.name << " of " << type << ' ' << size << ": " << problem << '\n';
        }
      }
    }
  }
  std::cout << compared - wrong << " of " << compared << " tensor results agree with libtorch\n";
  return wrong == 0 && compared > 0 ? 0 : 1;
}

}  // namespace peer
