// Tensors in memory that other processes can map.
#pragma once

#include <filesystem>
#include <optional>

#include "tdict/tensor.hpp"

namespace tdict {

/// What becomes of writes to a tensor that maps a file.
enum class Mapping : std::uint8_t {
  Shared,   ///< They reach the file and everyone who maps it. Needs permission to write.
  Private,  ///< They stay in this process.
};

/// Zeros in a nameless file in memory. Forked children share them, and other processes of the same user can
/// map their `location`. Holds a file descriptor for as long as any view exists.
[[nodiscard]] Tensor mapped_zeros(Dims shape, DType dtype = DType::Float32);
/// A copy of `source` in such a file.
[[nodiscard]] Tensor mapped_copy(const Tensor& source);

/// Zeros in a new file, which takes disk space only where it is written. Throws if the file exists.
[[nodiscard]] Tensor create_file(const std::filesystem::path& file, Dims shape, DType dtype = DType::Float32);

/// Views the row-major elements that start `offset` bytes into a file. Throws if the file is too short.
/// As with any mapping, the file must not be truncated while the tensor is in use.
[[nodiscard]] Tensor map_file(const std::filesystem::path& file, Dims shape, DType dtype,
                              std::int64_t offset = 0, Mapping mapping = Mapping::Shared);

/// What another process passes to `map_file`.
struct Location {
  std::filesystem::path file;
  std::int64_t offset;
};

/// Where the first element is, if the tensor's storage is shared and its file has not been replaced.
[[nodiscard]] std::optional<Location> location(const Tensor& tensor);

}  // namespace tdict
