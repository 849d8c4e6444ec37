#include "analysis/render/escape.hpp"
#include "analysis/render/render.hpp"

namespace benchline {
namespace {

std::string csv_number(const std::optional<double>& value) { return value ? fmt::to_string(*value) : ""; }

}  // namespace

std::string render_csv(const Report& report) {
  std::string text = "suite,name,metric,unit,base,head,change,low,high,detectable,verdict,note\n";
  for (const SuiteReport& suite : report.suites) {
    for (const Row& row : suite.rows) {
      text += fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", csv_field(suite.name), csv_field(row.name),
                          csv_field(row.metric), csv_field(row.unit), csv_number(row.base),
                          csv_number(row.head), csv_number(row.change()),
                          row.interval ? fmt::format("{},{}", row.interval->low, row.interval->high) : ",",
                          csv_number(row.detectable), name_of(row.verdict), csv_field(row.note));
    }
  }
  return text;
}

}  // namespace benchline
