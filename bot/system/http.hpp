// One HTTP exchange, through libcurl.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace benchline {

struct HttpRequest {
  std::string method = "GET";
  std::string url;
  std::string token;  ///< Sent as a bearer token, and never part of a message.
  std::vector<std::string> headers;
  std::string body;
};

struct HttpResponse {
  long status = 0;
  std::map<std::string, std::string> headers;  ///< Names in lower case.
  std::string body;

  [[nodiscard]] bool ok() const { return status >= 200 && status < 300; }
  /// The `message` of a JSON error, as GitHub, Gitea and Benchline send it; else empty.
  [[nodiscard]] std::string message() const;
};

/// Does not follow redirects, so the token goes only where the caller sends it.
/// Throws Error, naming the call, if no reply comes. Any status is a reply.
[[nodiscard]] HttpResponse send_http(const HttpRequest& request);

/// "POST https://... answered 403: the server's message".
[[nodiscard]] std::string describe_refusal(const HttpRequest& request, const HttpResponse& response);

/// For a value in a query.
[[nodiscard]] std::string url_escape(const std::string& text);

/// Whether both are valid URLs with the same scheme, host and port.
[[nodiscard]] bool same_origin(const std::string& a, const std::string& b);

}  // namespace benchline
