#include "server/api.hpp"

#include "analysis/formats/formats.hpp"
#include "analysis/json_fields.hpp"
#include "analysis/render/render.hpp"
#include "bot/store/wire.hpp"
#include "db/series.hpp"

namespace benchline::server {
namespace {

constexpr size_t kPointsPerPage = 10'000;

Line line_in(const Request& request, std::initializer_list<std::string_view> parameters) {
  Line line;
  for (const std::string_view name : parameters) {
    if (std::string commit = request.parameter(name); !commit.empty()) line.push_back(std::move(commit));
  }
  return line;
}

Upload upload_of_file(const Request& request) {
  (void)request.required_parameter("commit");
  Upload upload{.suite = request.parameter("suite", kDefaultSuite),
                .shard = request.parameter("shard"),
                .revision = {.line = line_in(request, {"commit", "parent"}),
                             .base = line_in(request, {"base"}),
                             .branch = request.parameter("branch"),
                             .default_branch = request.parameter("default_branch"),
                             .pr = request.positive_parameter("pr", 0)}};
  try {
    upload.run = read_results(request.body, request.parameter("format"));
  } catch (const InputError& error) {
    throw InputError("the request's body: {}", error.what());
  }
  return upload;
}

}  // namespace

std::string Call::project(const std::string& named) const {
  for (const std::string& asked : {named, request.parameter("project")}) {
    if (!asked.empty() && asked != token_project) {
      throw ForbiddenError(R"(this token is for project "{}", not "{}")", token_project, asked);
    }
  }
  return token_project;
}

Response post_run(const Call& call) {
  const bool is_file = !call.request.header("content-type").starts_with(wire::kMediaType);
  Upload upload = is_file ? upload_of_file(call.request) : wire::parse_upload(call.request.body);
  upload.project = call.project(upload.project);
  const Receipt receipt = call.store.submit(upload);
  return {.status = receipt.is_new ? 201 : 200, .body = wire::encode(receipt) + '\n'};
}

Response get_report(const Call& call) {
  const Request& request = call.request;
  return {.body = render_json(call.store.report({.project = call.project(),
                                                 .suite = request.parameter("suite"),
                                                 .revision = {.line = {request.required_parameter("commit")}},
                                                 .base = line_in(request, {"base"})}))};
}

Response post_report(const Call& call) {
  ReportRequest request = wire::parse_report_request(call.request.body);
  request.project = call.project(request.project);
  return {.body = render_json(call.store.report(request))};
}

Response get_history(const Call& call) {
  const Request& request = call.request;
  const size_t page = request.positive_parameter("page", 1);
  const db::Series series =
      db::load_series(call.store.database(), {.project = call.project(),
                                              .suite = request.parameter("suite", kDefaultSuite),
                                              .benchmark = request.required_parameter("benchmark"),
                                              .metric = request.parameter("metric", kWallTime),
                                              .branch = request.parameter("branch")});
  nlohmann::json reply{{"unit", series.unit}, {"points", nlohmann::json::array()}, {"next_page", nullptr}};
  const size_t end = std::min(page * kPointsPerPage, series.points.size());
  for (size_t i = (page - 1) * kPointsPerPage; i < end; ++i) {
    reply["points"].push_back({{"commit", series.points[i].commit}, {"value", series.points[i].value}});
  }
  if (end < series.points.size()) reply["next_page"] = page + 1;
  return {.body = json_text(reply) + '\n'};
}

}  // namespace benchline::server
