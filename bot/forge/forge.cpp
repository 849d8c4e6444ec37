#include "bot/forge/forge.hpp"

#include "analysis/error.hpp"
#include "analysis/json_fields.hpp"

namespace benchline {
namespace {

using nlohmann::json;

// GitHub closes a thread at 2,500 comments, which is 25 pages.
constexpr int kMostPages = 100;

std::optional<std::string> next_page(const HttpResponse& response) {
  const auto header = response.headers.find("link");
  if (header == response.headers.end()) return std::nullopt;
  const std::string& links = header->second;
  const size_t relation = links.find(R"(rel="next")");
  const size_t start = links.rfind('<', relation);
  if (relation == std::string::npos || start == std::string::npos) return std::nullopt;
  return links.substr(start + 1, links.find('>', start) - start - 1);
}

Comment comment_from_json(const json& object) {
  const json user = object.value("user", json());
  return {.id = object.at("id"),
          .author = optional_at<std::string>(user, "login").value_or(""),
          .body = optional_at<std::string>(object, "body").value_or("")};
}

}  // namespace

Forge::Forge(std::string api_url, const std::string& repository, std::string token)
    : api_url_(std::move(api_url)), token_(std::move(token)) {
  while (api_url_.ends_with('/')) api_url_.pop_back();
  repository_url_ = api_url_ + "/repos/" + repository;
}

std::optional<std::string> Forge::own_login() const {
  const HttpRequest call = request("GET", api_url_ + "/user");
  const HttpResponse response = send_http(call);
  // Guessing after a passing fault could miss the comment, and post a second one.
  if (response.status >= 500 || response.status == 429) throw Error("{}", describe_refusal(call, response));
  const json user = json::parse(response.body, nullptr, false);
  if (!response.ok() || !user.contains("login") || !user["login"].is_string()) return std::nullopt;
  return user["login"];
}

std::vector<Comment> Forge::comments(int pull_request) const {
  std::vector<Comment> found;
  std::optional<std::string> url =
      fmt::format("{}/issues/{}/comments?per_page=100", repository_url_, pull_request);
  for (int page = 0; url; ++page) {
    if (page == kMostPages || !same_origin(*url, api_url_)) {
      throw Error(
          "the list of comments goes on at {}, which is too far or on another host; check GITHUB_API_URL",
          *url);
    }
    const HttpResponse response = expect_success(request("GET", *url));
    try {
      for (const json& object : json::parse(response.body)) found.push_back(comment_from_json(object));
    } catch (const json::exception&) {
      throw Error("GET {} did not answer with a list of comments; check GITHUB_API_URL", *url);
    }
    url = next_page(response);
  }
  return found;
}

void Forge::add_comment(int pull_request, const std::string& body) const {
  const std::string url = fmt::format("{}/issues/{}/comments", repository_url_, pull_request);
  expect_success(request("POST", url, json_text({{"body", body}})));
}

void Forge::edit_comment(int64_t id, const std::string& body) const {
  const std::string url = fmt::format("{}/issues/comments/{}", repository_url_, id);
  expect_success(request("PATCH", url, json_text({{"body", body}})));
}

HttpRequest Forge::request(std::string method, std::string url, std::string body) const {
  return {.method = std::move(method),
          .url = std::move(url),
          .token = token_,
          .headers = {"Accept: application/vnd.github+json", "Content-Type: application/json",
                      "X-GitHub-Api-Version: 2022-11-28"},
          .body = std::move(body)};
}

HttpResponse Forge::expect_success(const HttpRequest& request) {
  HttpResponse response = send_http(request);
  if (response.ok()) return response;
  const char* advice = response.status == 401 ? "check GITHUB_TOKEN"
                       : response.status == 403 || response.status == 404
                           ? "the job needs `pull-requests: write`"
                           : "run the job again";
  throw Error("{}; {}", describe_refusal(request, response), advice);
}

}  // namespace benchline
