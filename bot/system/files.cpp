#include "bot/system/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "analysis/error.hpp"

namespace benchline {
namespace {

constexpr size_t kLargestFile = size_t{2} << 30;

[[noreturn]] void throw_system_error(std::string_view what) {
  throw Error("{}: {}", what, std::strerror(errno));
}

}  // namespace

Descriptor::Descriptor(int descriptor, std::string_view what) : descriptor_(descriptor) {
  if (descriptor < 0) throw_system_error(what);
}

Descriptor::~Descriptor() { ::close(descriptor_); }

std::string read_all(int descriptor, std::string_view name) {
  const auto check_size = [&](size_t size) {
    if (size > kLargestFile) throw InputError("{}: it is larger than {} GiB", name, kLargestFile >> 30);
  };
  std::string bytes;
  if (struct stat status{}; ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    check_size(status.st_size);
    bytes.reserve(status.st_size);
  }
  std::array<char, 65536> buffer;
  while (const ssize_t count = ::read(descriptor, buffer.data(), buffer.size())) {
    if (count < 0 && errno != EINTR) throw_system_error(fmt::format("can't read {}", name));
    if (count > 0) bytes.append(buffer.data(), count);
    check_size(bytes.size());
  }
  return bytes;
}

std::string read_file(const std::filesystem::path& path) {
  const std::string what = "can't read " + path.string();
  return read_all(Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC), what).get(), path.string());
}

void write_file(const std::filesystem::path& path, std::string_view bytes, WriteMode mode) {
  const std::string what = "can't write " + path.string();
  const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (mode == WriteMode::append ? O_APPEND : O_TRUNC);
  const Descriptor file(::open(path.c_str(), flags, 0666), what);
  while (!bytes.empty()) {
    const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw_system_error(what);
    if (count > 0) bytes.remove_prefix(count);
  }
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "benchline-XXXXXX";
  if (!::mkdtemp(name.data())) throw_system_error("can't make a temporary folder");
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace benchline
