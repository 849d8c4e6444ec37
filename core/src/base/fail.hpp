// Throwing `Error`, and adding the key to one that passes through a dict.
#pragma once

#include <sstream>
#include <string_view>

#include "tdict/error.hpp"

namespace tdict::detail {

/// Throws an `Error` whose reason is the parts, written one after another.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(std::string_view operation, const Parts&... parts) {
  std::ostringstream reason;
  (reason << ... << parts);
  throw Error(operation, reason.str());
}

/// Returns `work()`. If that throws an `Error`, it is marked as having happened under `key`.
template <class Work>
decltype(auto) under_key(std::string_view key, const Work& work) {
  try {
    return work();
  } catch (Error& error) {
    error.add_outer_key(key);
    throw;
  }
}

}  // namespace tdict::detail
