// Storages that map files.
#pragma once

#include "base/file.hpp"
#include "tdict/mapped.hpp"

namespace tdict::detail {

/// The flags to open a file with for such a mapping.
[[nodiscard]] int open_flags(Mapping mapping);

/// Maps the first `bytes` of a file, which has as many.
[[nodiscard]] Ref<Storage> map_storage(File file, std::int64_t bytes, Mapping mapping);

/// Zeros in a nameless file in memory.
[[nodiscard]] Ref<Storage> shared_storage(std::string_view operation, std::int64_t bytes);

/// As `map_file`, for a file that is open.
[[nodiscard]] Tensor map_tensor(File file, Dims shape, DType dtype, std::int64_t offset, Mapping mapping);

}  // namespace tdict::detail
