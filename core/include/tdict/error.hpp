// The exception that the library throws.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace tdict {

/// A refused call. The message names the operation, the key if there is one, and the cause:
///
///     set at "obs.pixels": shape [16, 3, 64] does not begin with the batch shape [32]
class Error : public std::exception {
 public:
  Error(std::string_view operation, std::string reason);

  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }

  /// Records that the failure happened under `key`. Each enclosing dict adds its own on the way out.
  void add_outer_key(std::string_view key);

 private:
  std::string operation_;
  std::string key_;
  std::string reason_;
  std::string message_;
};

}  // namespace tdict
