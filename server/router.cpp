#include "server/router.hpp"

#include <array>
#include <variant>

#include <boost/algorithm/string/predicate.hpp>

#include "db/projects.hpp"
#include "server/api.hpp"

namespace benchline::server {
namespace {

struct Route {
  std::string_view method;
  std::string_view path;
  Response (*handle)(const Call&);
  bool needs_token = true;
};

Response get_health(const Call& /*call*/) { return {.body = "{\"status\":\"ok\"}\n"}; }

constexpr std::array kRoutes{
    Route{"GET", "/healthz", get_health, false},
    Route{"POST", "/api/v1/runs", post_run},
    Route{"GET", "/api/v1/report", get_report},
    Route{"POST", "/api/v1/report", post_report},
    Route{"GET", "/api/v1/history", get_history},
    Route{"GET", "/api/v1/changes", get_changes},
    Route{"GET", "/api/v1/acceptances", get_acceptances},
    Route{"POST", "/api/v1/acceptances", post_acceptance},
    Route{"POST", "/api/v1/records", post_records},
    Route{"GET", "/api/v1/export", get_export},
    Route{"POST", "/api/v1/import", post_import},
};

struct Admission {
  const Route* route = nullptr;
  std::string project;
};

std::variant<Admission, Response> check_token(const Route& route, const Request& request, LocalStore& store) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string credentials = request.header("authorization");
  const bool has_token = boost::istarts_with(credentials, kScheme);
  if (auto project = has_token ? db::project_of_token(store.database(), credentials.substr(kScheme.size()))
                               : std::nullopt) {
    return Admission{&route, std::move(*project)};
  }
  Response refusal =
      error_response(401, has_token ? "this server does not know the token"
                                    : "send a project's token as `Authorization: Bearer TOKEN`");
  refusal.headers["WWW-Authenticate"] = "Bearer";
  return refusal;
}

std::variant<Admission, Response> admit(const Request& request, LocalStore& store) {
  const std::string_view method = request.method == "HEAD" ? std::string_view("GET") : request.method;
  std::vector<std::string_view> allowed;
  for (const Route& route : kRoutes) {
    if (route.path != request.path) continue;
    if (route.method == method)
      return route.needs_token ? check_token(route, request, store) : Admission{&route};
    allowed.push_back(route.method);
  }
  if (allowed.empty()) return error_response(404, "there is no such route");
  Response refusal = error_response(405, fmt::format("this route takes {}", fmt::join(allowed, " or ")));
  refusal.headers["Allow"] = fmt::to_string(fmt::join(allowed, ", "));
  return refusal;
}

}  // namespace

std::optional<Response> screen(const Request& request, LocalStore& store) {
  auto admitted = admit(request, store);
  if (auto* refusal = std::get_if<Response>(&admitted)) return std::move(*refusal);
  return std::nullopt;
}

Response route(const Request& request, LocalStore& store) {
  auto admitted = admit(request, store);
  if (auto* refusal = std::get_if<Response>(&admitted)) return std::move(*refusal);
  auto& [found, project] = std::get<Admission>(admitted);
  try {
    return found->handle({request, store, std::move(project)});
  } catch (const ForbiddenError& error) {
    return error_response(403, error.what());
  } catch (const NotFoundError& error) {
    return error_response(404, error.what());
  } catch (const InputError& error) {
    return error_response(400, error.what());
  }
}

}  // namespace benchline::server
