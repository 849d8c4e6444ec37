// An open file or directory. Failures throw `Error` with the operation, the path and the system's reason.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace tdict::detail {

class File {
 public:
  /// `flags` are those of open(2). `operation` must outlive the file.
  File(std::string_view operation, const std::filesystem::path& path, int flags);
  /// A file in memory, without a name.
  [[nodiscard]] static File anonymous(std::string_view operation);
  File(File&& other) noexcept;
  ~File();

  /// Opens an entry of this directory. It cannot lead anywhere else: links, and names that are not a single
  /// component, are refused.
  [[nodiscard]] File open(const std::string& name, int flags) const;
  [[nodiscard]] bool contains(const std::string& name) const;

  /// Throws unless this is a regular file.
  [[nodiscard]] std::int64_t size() const;
  void resize(std::int64_t bytes) const;
  [[nodiscard]] std::string read(std::int64_t offset, std::int64_t bytes) const;
  void write(std::int64_t offset, const void* data, std::int64_t bytes) const;
  /// Waits until the device has the contents.
  void sync() const;

  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Tells this file from any other, whatever names it has. The highest bit is set.
  [[nodiscard]] std::uint64_t identity() const;
  /// For a file that is about to be moved there.
  void set_path(std::string path) { path_ = std::move(path); }
  /// Empty for an anonymous file.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string_view operation() const { return operation_; }

  [[noreturn]] void fail_to(std::string_view action) const;

 private:
  File(std::string_view operation, std::string path) : operation_(operation), path_(std::move(path)) {}
  void open_at(int directory, const char* name, int flags);

  std::string_view operation_;
  std::string path_;
  int descriptor_ = -1;
};

/// Throws "cannot ACTION PATH", with the reason in `errno`.
[[noreturn]] void fail_with_errno(std::string_view operation, std::string_view action,
                                  const std::string& path);

/// Whether `name` can be the name of an entry in a directory.
[[nodiscard]] bool is_file_name(std::string_view name);

}  // namespace tdict::detail
