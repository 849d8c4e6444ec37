// Files, folders and the environment. Failures throw Error with the path and the system's reason.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace benchline {

/// An open file descriptor, closed with its owner.
class Descriptor {
 public:
  /// Takes the result of a system call, and throws "`what`: reason" if that failed.
  Descriptor(int descriptor, std::string_view what);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return descriptor_; }

 private:
  int descriptor_;
};

/// From the descriptor's position to its end. Refuses more than 2 GiB, far above any result file.
[[nodiscard]] std::string read_all(int descriptor, std::string_view name);

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

enum class WriteMode { replace, append };
void write_file(const std::filesystem::path& path, std::string_view bytes,
                WriteMode mode = WriteMode::replace);

/// A new private folder, removed with all in it when its owner goes.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Empty if it is not set.
[[nodiscard]] std::string environment_variable(const char* name);

}  // namespace benchline
