// The process-wide settings: threads and cached memory. Any thread may call these.
#pragma once

#include <cstddef>

namespace tdict {

/// The most threads that one operation uses, the caller's included. By default, the number of processors
/// that the process may run on. Workers start with the first large operation; small ones never use them.
[[nodiscard]] int thread_count();
/// Use 1 in a program that already keeps every processor busy. Results do not depend on the count.
void set_thread_count(int count);

/// Bounds the freed buffers that are kept for reuse, which spares large results their page faults.
/// The default, 1 GiB, covers the temporaries of a step on a few hundred megabytes of data.
/// Blocks of up to 32 KiB are cached apart from this, at most 9 MiB for each thread.
void set_cache_limit(std::size_t bytes);
/// The bytes now held under that limit.
[[nodiscard]] std::size_t cached_bytes();
/// Returns those bytes, and the calling thread's small blocks, to the system.
void release_cached_memory();

}  // namespace tdict
