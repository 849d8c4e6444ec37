// The errors that users are shown. Each message names the cause and, where there is one, the next step.
#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace benchline {

/// Something outside the program went wrong: a disk, a network, a child process.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// What the user gave can't be used; trying again unchanged won't help.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The user named something that is not stored.
class NotFoundError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace benchline
