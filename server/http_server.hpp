// Serves HTTP. All that touches a socket is here.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/message.hpp"

namespace benchline::server {

/// Both run on worker threads, never on the one that serves the sockets. What they throw becomes a 500.
struct Handlers {
  /// Called before a request's body is read, if it has one; a reply ends the connection.
  std::function<std::optional<Response>(const Request&)> screen;
  std::function<Response(const Request&)> respond;
};

/// Listens on "HOST:PORT" (port 0 for any free one) and logs the address. On SIGINT or SIGTERM it finishes
/// the requests under way and returns. Throws Error if it can't listen.
void serve_http(const std::string& address, const Handlers& handlers);

}  // namespace benchline::server
