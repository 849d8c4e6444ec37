// The route table, and the check of a request's token.
#pragma once

#include <optional>

#include "bot/store/local_store.hpp"
#include "server/message.hpp"

namespace benchline::server {

/// The refusal that a request's head alone earns, if any, so that a stranger's body is never read.
[[nodiscard]] std::optional<Response> screen(const Request& request, LocalStore& store);

/// Turns errors of the request into replies; any other is thrown.
[[nodiscard]] Response route(const Request& request, LocalStore& store);

}  // namespace benchline::server
