// Writing a file or a folder so that it replaces the old one all at once, or not at all.
#pragma once

#include <fcntl.h>

#include <filesystem>

#include "base/file.hpp"
#include "tdict/error.hpp"
#include "tdict/tensor.hpp"

namespace tdict::detail {

class Replacement {
 public:
  /// Makes a hidden folder beside `target` to work in, and any folders above it that are missing.
  Replacement(std::string_view operation, const std::filesystem::path& target);
  Replacement(const Replacement&) = delete;
  /// Removes that folder, with the old data or the unfinished new data in it.
  ~Replacement();

  /// With links resolved.
  [[nodiscard]] const std::filesystem::path& target() const { return target_; }
  /// Where to create the new file or folder.
  [[nodiscard]] std::filesystem::path draft() const { return workspace_ / "draft"; }

  /// Returns `read(the open draft)`. Old data is given up only for new data that is known to load.
  template <class Read>
  auto read_back(const Read& read) const {
    try {
      File file(operation_, draft(), O_RDONLY);
      file.set_path(target_);
      return read(std::move(file));
    } catch (const Error& error) {
      throw Error(operation_,
                  std::string("nothing was saved, since it could not be loaded: ") + error.what());
    }
  }

  /// Puts the draft in the target's place, with the old one's permissions.
  void publish(bool sync) const;

 private:
  std::string_view operation_;
  std::filesystem::path target_;
  std::filesystem::path workspace_;
};

/// Writes the elements in row-major order.
void write_elements(const File& file, std::int64_t offset, const Tensor& tensor);

/// Returns `work()`, and turns the exceptions of std::filesystem into an `Error`.
template <class Work>
decltype(auto) with_file_errors(std::string_view operation, const Work& work) {
  try {
    return work();
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(operation, error.path1().string() + ": " + error.code().message());
  }
}

}  // namespace tdict::detail
