#include "analysis/coverage/coverage_json.hpp"

#include "analysis/error.hpp"
#include "analysis/json_fields.hpp"

namespace benchline {
namespace {

using nlohmann::json;

json line_set_to_json(const LineSet& lines) {
  json list = json::array();
  for (const auto [first, last] : lines.ranges()) list.push_back(json::array({first, last}));
  return list;
}

LineSet line_set_at(const json& object, const char* key) {
  std::vector<LineRange> ranges;
  for (const json& range : object.at(key)) ranges.push_back({range.at(0), range.at(1)});
  return LineSet(std::move(ranges));
}

json counts_to_json(const std::optional<LineCounts>& counts) {
  if (!counts) return nullptr;
  return {{"lines", counts->lines}, {"hits", counts->hits}, {"misses", counts->misses()}};
}

std::optional<LineCounts> counts_from_json(const json& object) {
  if (object.is_null()) return std::nullopt;
  const LineCounts counts{object.at("lines"), object.at("hits")};
  if (counts.hits < 0 || counts.hits > counts.lines || counts.lines > UINT32_MAX) {
    throw InputError("{} hits of {} lines can't have been measured", counts.hits, counts.lines);
  }
  return counts;
}

json totals_to_json(const CoverageTotals& totals) {
  json object = counts_to_json(totals.counts);
  object["files"] = totals.files;
  return object;
}

CoverageTotals totals_from_json(const json& object) {
  return {object.at("files"), *counts_from_json(object)};
}

}  // namespace

json coverage_to_json(const Coverage& coverage) {
  json files = json::array();
  for (const FileCoverage& file : coverage.files) {
    files.push_back({{"path", file.path},
                     {"lines", file.counts.lines},
                     {"hits", file.counts.hits},
                     {"covered", line_set_to_json(file.covered)},
                     {"missed", line_set_to_json(file.missed)},
                     {"changed", line_set_to_json(file.changed)}});
  }
  return {{"files", std::move(files)}, {"knows_changes", coverage.knows_changes}};
}

Coverage coverage_from_json(const json& object) {
  Coverage coverage{.knows_changes = object.at("knows_changes")};
  for (const json& file : object.at("files")) {
    coverage.files.push_back({file.at("path"), counts_from_json(file).value_or(LineCounts()),
                              line_set_at(file, "covered"), line_set_at(file, "missed"),
                              line_set_at(file, "changed")});
  }
  coverage = merge_files(std::move(coverage));
  if (coverage.files.empty()) throw InputError("the coverage lists no lines");
  return coverage;
}

json coverage_report_to_json(const CoverageReport& report) {
  json files = json::array();
  for (const FileChange& file : report.files) {
    files.push_back({{"path", file.path},
                     {"base", counts_to_json(file.base)},
                     {"head", counts_to_json(file.head)},
                     {"patch", counts_to_json(file.patch)},
                     {"patch_misses", line_set_to_json(file.patch_misses)}});
  }
  return {{"base", report.base ? totals_to_json(*report.base) : json()},
          {"head", totals_to_json(report.head)},
          {"patch", counts_to_json(report.patch)},
          {"files", std::move(files)}};
}

CoverageReport coverage_report_from_json(const json& object) {
  CoverageReport report{.head = totals_from_json(object.at("head")),
                        .patch = counts_from_json(object.at("patch"))};
  if (!object.at("base").is_null()) report.base = totals_from_json(object["base"]);
  for (const json& file : object.at("files")) {
    report.files.push_back(
        {file.at("path"), counts_from_json(file.at("base")), counts_from_json(file.at("head")),
         counts_from_json(file.at("patch")).value_or(LineCounts()), line_set_at(file, "patch_misses")});
  }
  return report;
}

}  // namespace benchline
