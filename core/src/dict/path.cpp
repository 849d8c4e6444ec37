#include "tdict/path.hpp"

#include <iomanip>

#include "base/fail.hpp"

namespace tdict {

void Path::fail_too_long(std::string_view key) {
  detail::fail("Path", "a path can have ", kMaxDepth, " keys of ", kMaxKeyBytes, " bytes; ",
               std::quoted(key.substr(0, 40)), " is past that");
}

Path Path::split(std::string_view text, std::string_view separator) {
  if (separator.empty()) detail::fail("Path", "the separator is empty");
  Path path;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    path.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  path.push_back(text);
  return path;
}

std::string Path::join(std::string_view separator) const {
  std::string text;
  for (Iterator key = begin(); key != end(); ++key) text.append(key == begin() ? "" : separator).append(*key);
  return text;
}

std::ostream& operator<<(std::ostream& out, const Path& path) { return out << std::quoted(path.join()); }

}  // namespace tdict
