#include "base/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <iomanip>
#include <system_error>
#include <utility>

#include "base/fail.hpp"

namespace tdict::detail {

bool is_file_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && name.find('/') == std::string_view::npos &&
         name.find('\0') == std::string_view::npos;
}

File::File(std::string_view operation, const std::filesystem::path& path, int flags)
    : File(operation, path.empty() ? std::string() : std::filesystem::absolute(path).string()) {
  open_at(AT_FDCWD, path.c_str(), flags);
}

File File::anonymous(std::string_view operation) {
  File file(operation, std::string());
  file.descriptor_ = memfd_create("tdict", MFD_CLOEXEC);
  if (file.descriptor_ < 0) file.fail_to("create a file in memory");
  return file;
}

File::File(File&& other) noexcept
    : operation_(other.operation_),
      path_(std::move(other.path_)),
      descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

void File::open_at(int directory, const char* name, int flags) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  descriptor_ = openat(directory, name, flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
  if (descriptor_ < 0) fail_to(errno == ELOOP ? "follow the link" : "open");
}

File File::open(const std::string& name, int flags) const {
  if (!is_file_name(name)) fail(operation_, std::quoted(name), " is not a name within ", path_);
  File entry(operation_, path_ + "/" + name);
  entry.open_at(descriptor_, name.c_str(), flags | O_NOFOLLOW);
  return entry;
}

bool File::contains(const std::string& name) const {
  struct stat status {};
  return is_file_name(name) && fstatat(descriptor_, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0;
}

std::int64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail_to("examine");
  if (!S_ISREG(status.st_mode)) fail(operation_, path_, " is not a regular file");
  return status.st_size;
}

std::uint64_t File::identity() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail_to("examine");
  return (status.st_ino ^ (status.st_dev << 40)) | (std::uint64_t{1} << 63);
}

void File::resize(std::int64_t bytes) const {
  if (ftruncate(descriptor_, bytes) != 0) fail_to("resize");
}

std::string File::read(std::int64_t offset, std::int64_t bytes) const {
  std::string text(bytes, '\0');
  for (std::int64_t done = 0; done < bytes;) {
    const ssize_t count = TEMP_FAILURE_RETRY(pread(descriptor_, &text[done], bytes - done, offset + done));
    if (count < 0) fail_to("read");
    if (count == 0) fail(operation_, path_, " ends after ", offset + done, " bytes, which is too early");
    done += count;
  }
  return text;
}

void File::write(std::int64_t offset, const void* data, std::int64_t bytes) const {
  for (std::int64_t done = 0; done < bytes;) {
    const void* rest = static_cast<const char*>(data) + done;
    const ssize_t count = TEMP_FAILURE_RETRY(pwrite(descriptor_, rest, bytes - done, offset + done));
    if (count < 0) fail_to("write");
    done += count;
  }
}

void File::sync() const {
  if (fsync(descriptor_) != 0) fail_to("flush");
}

void File::fail_to(std::string_view action) const { fail_with_errno(operation_, action, path_); }

void fail_with_errno(std::string_view operation, std::string_view action, const std::string& path) {
  const std::string reason = std::generic_category().message(errno);
  fail(operation, "cannot ", action, path.empty() ? "" : " ", path, ": ", reason);
}

}  // namespace tdict::detail
