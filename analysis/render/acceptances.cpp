#include "analysis/render/acceptances.hpp"

#include <cmath>

#include "analysis/history/record_json.hpp"
#include "analysis/render/escape.hpp"
#include "analysis/render/numbers.hpp"
#include "analysis/render/printable_json.hpp"
#include "analysis/render/sheet.hpp"
#include "analysis/stats/change.hpp"

namespace benchline {

std::string render_acceptances(std::span<const history::Record> records, Output output) {
  Sheet sheet(output);
  nlohmann::json entries = nlohmann::json::array();
  std::string csv = "suite,name,metric,up_to,commit,pr,by,time,reason\n";
  std::vector<std::vector<std::string>> rows;
  for (const history::Record& record : records) {
    for (const history::Acceptance& one : record.acceptances) {
      const double up_to = std::expm1(one.worsening);
      entries.emplace_back(one)["suite"] = record.suite;
      csv += fmt::format("{},{},{},{},{},{},{},{},{}\n", csv_field(record.suite), csv_field(one.benchmark),
                         csv_field(one.metric), up_to, csv_field(one.commit), one.pr, csv_field(one.by),
                         csv_field(one.time), csv_field(one.reason));
      rows.push_back(
          {sheet.quote(one.time.substr(0, 10)), sheet.quote(record.suite), sheet.quote(one.benchmark),
           sheet.quote(one.metric),
           one.worsening < stats::kUnboundedChange ? fmt::format("{:.2f}x worse", 1 + up_to) : "any",
           sheet.quote(one.pr == 0 ? short_commit(one.commit) : fmt::format("PR {}", one.pr)),
           sheet.quote(one.by), sheet.quote(one.reason)});
    }
  }
  if (output == Output::json) return printable_json({{"acceptances", std::move(entries)}});
  if (output == Output::csv) return csv;
  if (rows.empty()) return "Nothing has been accepted.\n";
  sheet.table({"Date", "Suite", "Name", "Metric", ">Up to", "In", "By", "Reason"}, rows);
  return sheet.text();
}

}  // namespace benchline
