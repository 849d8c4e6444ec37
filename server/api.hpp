// The handlers of /api/v1. Each parses its request, calls one use case and replies. docs/api.md describes
// them.
#pragma once

#include <string>

#include "bot/store/local_store.hpp"
#include "server/message.hpp"

namespace benchline::server {

/// The token is good, but not for this.
class ForbiddenError : public InputError {
 public:
  using InputError::InputError;
};

/// A request whose token has been accepted.
struct Call {
  const Request& request;
  LocalStore& store;
  std::string token_project;

  /// The token's project. Throws ForbiddenError if the request, or `named`, asks for another.
  [[nodiscard]] std::string project(const std::string& named = "") const;
};

[[nodiscard]] Response post_run(const Call& call);
[[nodiscard]] Response get_report(const Call& call);
[[nodiscard]] Response post_report(const Call& call);
[[nodiscard]] Response get_history(const Call& call);
[[nodiscard]] Response get_changes(const Call& call);
[[nodiscard]] Response get_acceptances(const Call& call);
[[nodiscard]] Response post_acceptance(const Call& call);
[[nodiscard]] Response post_records(const Call& call);
[[nodiscard]] Response get_export(const Call& call);
[[nodiscard]] Response post_import(const Call& call);

}  // namespace benchline::server
