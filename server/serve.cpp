#include "server/serve.hpp"

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "server/http_server.hpp"
#include "server/router.hpp"

namespace benchline::server {

void serve(const std::filesystem::path& database, const std::string& address) {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("server"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);

  // Opened first, so that a bad file stops the server before it listens.
  const LocalStore checked(database);
  const auto store = [&]() -> LocalStore& {
    thread_local LocalStore own(database);
    return own;
  };
  serve_http(address, {.screen = [&](const Request& request) { return screen(request, store()); },
                       .respond = [&](const Request& request) { return route(request, store()); }});
}

}  // namespace benchline::server
