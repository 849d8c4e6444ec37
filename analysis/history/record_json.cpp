#include "analysis/history/record_json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "analysis/history/costs.hpp"

namespace benchline::history {

void to_json(nlohmann::json& object, const Acceptance& acceptance) {
  object = {{"name", acceptance.benchmark},
            {"metric", acceptance.metric},
            {"up_to", std::expm1(acceptance.worsening)},
            {"commit", acceptance.commit},
            {"base_commit", acceptance.base_commit},
            {"branch", acceptance.branch},
            {"pr", acceptance.pr},
            {"by", acceptance.by},
            {"reason", acceptance.reason},
            {"time", acceptance.time}};
}

void from_json(const nlohmann::json& object, Acceptance& acceptance) {
  acceptance = {.benchmark = object.at("name"),
                .metric = object.at("metric"),
                .worsening = std::log1p(object.at("up_to").get<double>()),
                .commit = object.at("commit"),
                .base_commit = object.at("base_commit"),
                .branch = object.at("branch"),
                .pr = object.at("pr"),
                .by = object.at("by"),
                .reason = object.at("reason"),
                .time = object.at("time")};
}

void to_json(nlohmann::json& object, const Record& record) {
  object = {{"suite", record.suite}, {"commits", record.commits}, {"acceptances", record.acceptances}};
  nlohmann::json& sources = object["sources"] = nlohmann::json::array();
  for (const Source& source : record.sources)
    sources.push_back({{"cpu", source.cpu}, {"shard", source.shard}});
  nlohmann::json& all_series = object["series"] = nlohmann::json::array();
  for (const Series& series : record.series) {
    // NaN is written as null.
    all_series.push_back({{"name", series.benchmark},
                          {"metric", series.metric},
                          {"unit", series.unit},
                          {"better", name_of(series.better)},
                          {"values", series.values},
                          {"sources", series.sources}});
  }
}

void from_json(const nlohmann::json& object, Record& record) {
  record = {
      .suite = object.at("suite"), .commits = object.at("commits"), .acceptances = object.at("acceptances")};
  for (const auto& source : object.at("sources"))
    record.sources.push_back({source.at("cpu"), source.at("shard")});
  for (const auto& entry : object.at("series")) {
    Series series{.benchmark = entry.at("name"),
                  .metric = entry.at("metric"),
                  .unit = entry.at("unit"),
                  .better = from_name<Better>(entry.at("better").get<std::string>()),
                  .sources = entry.at("sources")};
    for (const auto& value : entry.at("values"))
      series.values.push_back(value.is_null() ? kAbsent : value.get<double>());
    if (series.values.empty() || series.values.size() != record.commits.size() ||
        series.sources.size() != record.commits.size() ||
        std::ranges::max(series.sources) >= record.sources.size()) {
      throw InputError("the history of \"{}\" does not fit its commits", series.benchmark);
    }
    record.series.push_back(std::move(series));
  }
}

}  // namespace benchline::history
