// Spreading a loop over threads.
//
// This is not OpenMP, whose GNU runtime hangs in a forked child, as the workers of a data loader are, and
// is opaque to ThreadSanitizer.
#pragma once

#include <cstdint>

#include "tdict/detail/function_ref.hpp"

namespace tdict::detail {

/// The work that is worth handing to another thread, in units of one simple operation on one element.
inline constexpr std::int64_t kGrain = 65536;

using RangeFunction = FunctionRef<void(std::int64_t begin, std::int64_t end)>;

/// Calls `body` on disjoint ranges that cover [0, count), and passes on the first exception.
/// `cost` is the work for one index. Little work, or a call made while the workers are taken, stays on the
/// calling thread.
void parallel_for(std::int64_t count, std::int64_t cost, RangeFunction body);

/// The same for work that waits on the system: one index at a time, on up to `threads` threads of its own.
void blocking_for(std::int64_t count, int threads, RangeFunction body);

[[nodiscard]] constexpr std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return a / b + (a % b > 0); }

}  // namespace tdict::detail
