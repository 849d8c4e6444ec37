#include "bot/store/remote_store.hpp"

#include "analysis/render/render.hpp"
#include "bot/store/wire.hpp"
#include "bot/system/http.hpp"

namespace benchline {

RemoteStore::RemoteStore(std::string url, std::string token)
    : url_(std::move(url)), token_(std::move(token)) {
  while (url_.ends_with('/')) url_.pop_back();
}

Receipt RemoteStore::submit(const Upload& upload) {
  return wire::parse_receipt(post("/api/v1/runs", wire::encode(upload)));
}

Report RemoteStore::report(const ReportRequest& request) {
  return parse_report(post("/api/v1/report", wire::encode(request)));
}

Report RemoteStore::accept(const AcceptRequest& request) {
  return parse_report(post("/api/v1/acceptances", wire::encode(request)));
}

std::vector<history::Record> RemoteStore::records(const RecordRequest& request) {
  return wire::parse_records(post("/api/v1/records", wire::encode(request)));
}

std::string RemoteStore::post(std::string_view path, std::string body) const {
  const HttpRequest request{.method = "POST",
                            .url = url_ + std::string(path),
                            .token = token_,
                            .headers = {fmt::format("Content-Type: {}", wire::kMediaType)},
                            .body = std::move(body)};
  HttpResponse response = send_http(request);
  if (response.ok()) return std::move(response.body);
  const char* advice =
      response.status == 401       ? "; set BENCHLINE_TOKEN to one from `benchline-server token create`"
      : response.message().empty() ? "; check that --server is the address of a benchline-server"
                                   : "";
  throw Error("{}{}", describe_refusal(request, response), advice);
}

}  // namespace benchline
