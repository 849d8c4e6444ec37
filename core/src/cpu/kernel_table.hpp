// From a run-time operation to the template instance for it.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "cpu/blocks.hpp"

namespace tdict::kernel {

/// `Make.template operator()<op>()` for an `op` of an enumeration whose last value is `Last`.
template <auto Last, class Make>
[[nodiscard]] BlockKernel kernel_for(decltype(Last) op, Make /*make*/) {
  static constexpr auto kTable = []<std::size_t... I>(std::index_sequence<I...>) {
    return std::array<BlockKernel, sizeof...(I)>{
        Make().template operator()<static_cast<decltype(Last)>(I)>()...};
  }(std::make_index_sequence<static_cast<std::size_t>(Last) + 1>());
  return kTable[static_cast<std::size_t>(op)];
}

}  // namespace tdict::kernel
