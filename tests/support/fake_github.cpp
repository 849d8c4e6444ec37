// A stand-in for the part of GitHub's API that Benchline calls, on a free loopback port.
//
// It has one repository, octo/demo. The token "actions" is a job's, "read-only" a fork's, and "user-NAME"
// that user's.
#include <mutex>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include "server/http_server.hpp"

namespace benchline::server {
namespace {

using nlohmann::json;

class FakeGitHub {
 public:
  Response respond(const Request& request) {
    const std::scoped_lock lock(mutex_);
    if (request.header("user-agent").empty()) return error_response(403, "User-Agent is required");
    const std::string credentials = request.header("authorization");
    const bool is_user = credentials.starts_with("Bearer user-");
    if (!is_user && credentials != "Bearer actions" && credentials != "Bearer read-only") {
      return error_response(401, "Bad credentials");
    }
    const std::string login = is_user ? credentials.substr(credentials.find('-') + 1) : "github-actions[bot]";
    if ((request.path == "/user" && !is_user) ||
        (request.method != "GET" && credentials == "Bearer read-only")) {
      return error_response(403, "Resource not accessible by integration");
    }

    if (request.path == "/user") return {.body = json{{"login", login}}.dump()};
    if (request.path.starts_with(kComment) && request.method == "PATCH") return edit(request);
    if (request.path.starts_with(kIssues) && request.path.ends_with("/comments")) {
      return request.method == "POST" ? add(request, login) : list(request);
    }
    return error_response(404, "Not Found");
  }

 private:
  static constexpr std::string_view kIssues = "/repos/octo/demo/issues/";
  static constexpr std::string_view kComment = "/repos/octo/demo/issues/comments/";
  static constexpr int64_t kFirstId = 5'000'000'000;

  Response list(const Request& request) {
    const size_t size = std::min(request.positive_parameter("per_page", 30), 100);
    const size_t page = request.positive_parameter("page", 1);
    json found = json::array();
    size_t count = 0;
    for (const json& comment : comments_) {
      if (comment["thread"] == request.path && count++ / size + 1 == page) found.push_back(comment);
    }
    Response response{.body = found.dump()};
    if (count > page * size) {
      response.headers["Link"] = fmt::format(R"(<http://{}{}?per_page={}&page={}>; rel="next")",
                                             request.header("host"), request.path, size, page + 1);
    }
    return response;
  }

  Response add(const Request& request, const std::string& login) {
    json comment{
        {"id", kFirstId + std::ssize(comments_)}, {"user", {{"login", login}}}, {"thread", request.path}};
    Response response = write_body(request, comment, 201);
    if (response.status == 201) comments_.push_back(std::move(comment));
    return response;
  }

  Response edit(const Request& request) {
    const auto index = static_cast<size_t>(std::stoll(request.path.substr(kComment.size())) - kFirstId);
    return index < comments_.size() ? write_body(request, comments_[index], 200)
                                    : error_response(404, "Not Found");
  }

  static Response write_body(const Request& request, json& comment, int status) {
    const json given = json::parse(request.body, nullptr, false);
    if (!given.is_object()) return error_response(400, "Problems parsing JSON");
    const std::string body = given.value("body", "");
    if (body.empty() || body.size() > 65'536) return error_response(422, "Validation Failed");
    comment["body"] = body;
    return {.status = status, .body = comment.dump()};
  }

  std::mutex mutex_;
  std::vector<json> comments_;
};

}  // namespace
}  // namespace benchline::server

int main() {
  using namespace benchline::server;
  spdlog::set_default_logger(spdlog::stderr_logger_mt("fake-github"));
  FakeGitHub github;
  serve_http("127.0.0.1:0", {.screen = [](const Request& /*request*/) { return std::nullopt; },
                             .respond = [&](const Request& request) { return github.respond(request); }});
}
