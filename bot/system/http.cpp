#include "bot/system/http.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <curl/curl.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>

#include "analysis/error.hpp"

namespace benchline {
namespace {

constexpr long kConnectSeconds = 15;
// A transfer may take as long as it needs, but not stand still for longer than this.
constexpr long kStalledSeconds = 120;

using CurlUrl = std::unique_ptr<CURLU, decltype(&curl_url_cleanup)>;

CurlUrl parse_url(const std::string& url) {
  CurlUrl parsed(curl_url(), curl_url_cleanup);
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) parsed.reset();
  return parsed;
}

std::string url_part(const CurlUrl& url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  curl_url_get(url.get(), part, &text, flags);
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
  return text ? text : "";
}

// A proxy's password may be part of the address.
std::string describe_call(const HttpRequest& request) {
  const CurlUrl url = parse_url(request.url);
  if (!url) return request.method + ' ' + request.url;
  curl_url_set(url.get(), CURLUPART_USER, nullptr, 0);
  curl_url_set(url.get(), CURLUPART_PASSWORD, nullptr, 0);
  return request.method + ' ' + url_part(url, CURLUPART_URL);
}

size_t receive_body(const char* data, size_t /*one*/, size_t size, HttpResponse* response) {
  response->body.append(data, size);
  return size;
}

size_t receive_header(const char* data, size_t /*one*/, size_t size, HttpResponse* response) {
  const std::string line(data, size);
  if (const size_t colon = line.find(':'); colon != std::string::npos) {
    response->headers[boost::to_lower_copy(line.substr(0, colon))] = boost::trim_copy(line.substr(colon + 1));
  }
  return size;
}

auto header_list(const HttpRequest& request) {
  curl_slist* list = nullptr;
  // A secret pasted with its line end is still that secret; a line end inside one would forge a header.
  const std::string token = boost::trim_copy(request.token);
  if (std::ranges::any_of(token, [](unsigned char c) { return std::isgraph(c) == 0; })) {
    throw InputError("the token for {} has a space or control character in it; copy it again",
                     describe_call(request));
  }
  if (!token.empty()) list = curl_slist_append(list, ("Authorization: Bearer " + token).c_str());
  for (const std::string& header : request.headers) list = curl_slist_append(list, header.c_str());
  return std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>(list, curl_slist_free_all);
}

}  // namespace

std::string HttpResponse::message() const {
  const auto error = nlohmann::json::parse(body, nullptr, false);
  return error.is_object() && error.contains("message") && error["message"].is_string()
             ? error["message"].get<std::string>()
             : "";
}

HttpResponse send_http(const HttpRequest& request) {
  static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  if (initialised != CURLE_OK || !handle) throw Error("libcurl could not start");
  if (!request.url.starts_with("http://") && !request.url.starts_with("https://")) {
    throw InputError("{}: the address must begin with https:// or http://", describe_call(request));
  }

  HttpResponse response;
  const auto headers = header_list(request);
  std::array<char, CURL_ERROR_SIZE> detail{};
  CURL* curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "benchline/" BENCHLINE_VERSION);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kStalledSeconds);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response);
  if (request.method != "GET") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.data());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
  }

  if (const CURLcode status = curl_easy_perform(curl); status != CURLE_OK) {
    throw Error("{} got no reply: {}; check the address, and that the server is running",
                describe_call(request), detail[0] != '\0' ? detail.data() : curl_easy_strerror(status));
  }
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  return response;
}

std::string describe_refusal(const HttpRequest& request, const HttpResponse& response) {
  std::string reason = response.message();
  if (const auto location = response.headers.find("location"); location != response.headers.end()) {
    reason = "it has moved to " + location->second;
  }
  return fmt::format("{} answered {}{}{:.500}", describe_call(request), response.status,
                     reason.empty() ? "" : ": ", reason);
}

std::string url_escape(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> escaped(curl_easy_escape(nullptr, text.c_str(), 0), curl_free);
  if (!escaped) throw std::bad_alloc();
  return escaped.get();
}

bool same_origin(const std::string& a, const std::string& b) {
  const CurlUrl first = parse_url(a);
  const CurlUrl second = parse_url(b);
  return first && second &&
         std::ranges::all_of(std::array{CURLUPART_SCHEME, CURLUPART_HOST, CURLUPART_PORT}, [&](auto part) {
           return url_part(first, part, CURLU_DEFAULT_PORT) == url_part(second, part, CURLU_DEFAULT_PORT);
         });
}

}  // namespace benchline
