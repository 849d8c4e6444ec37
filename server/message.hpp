// Requests and replies as the handlers see them, free of sockets and of Beast.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace benchline::server {

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string, std::less<>> query;    ///< Decoded.
  std::map<std::string, std::string, std::less<>> headers;  ///< Names in lower case.
  std::string body;

  /// Empty if absent, like `parameter`.
  [[nodiscard]] std::string header(std::string_view name) const;
  [[nodiscard]] std::string parameter(std::string_view name, std::string_view fallback = "") const;
  /// This and the next throw InputError, naming the parameter.
  [[nodiscard]] std::string required_parameter(std::string_view name) const;
  [[nodiscard]] int positive_parameter(std::string_view name, int fallback) const;
};

/// Fills `path` and `query` from the request line's target. Throws InputError if it is malformed.
void parse_target(std::string_view target, Request& request);

struct Response {
  int status = 200;
  std::string body;
  std::map<std::string, std::string> headers = {{"Content-Type", "application/json"}};
};

/// The one shape of every error: `{"message": "..."}`.
[[nodiscard]] Response error_response(int status, std::string_view message);

}  // namespace benchline::server
