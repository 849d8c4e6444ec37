#include "analysis/render/change_log.hpp"

#include <algorithm>
#include <set>

#include "analysis/history/record_json.hpp"
#include "analysis/render/escape.hpp"
#include "analysis/render/numbers.hpp"
#include "analysis/render/printable_json.hpp"
#include "analysis/render/sheet.hpp"

namespace benchline {
namespace {

using history::ChangeLog;
using history::ChangePoint;
using history::Move;

constexpr size_t kMostMovesShown = 10;

std::optional<double> change_in(const Move& move) {
  return Row{.base = move.before, .head = move.after}.change();
}

/// For the largest worsening, if there is one.
std::string bisect_line(const ChangePoint& point) {
  const auto worst = std::ranges::find(point.moves, true, &Move::worse);
  if (worst == point.moves.end()) return "";
  return fmt::format("benchline bisect --good {} --bad {} --benchmark {} --build BUILD -- COMMAND",
                     shell_word(point.good), shell_word(point.bad), shell_word(worst->benchmark));
}

std::vector<std::string> move_cells(const Sheet& sheet, const Move& move) {
  std::string verdict = move.worse ? "worse" : "better";
  if (move.muted) verdict += ", muted";
  if (const auto& accepted = move.acceptance) {
    verdict += fmt::format(", accepted by {}: {}", sheet.quote(accepted->by), sheet.quote(accepted->reason));
  }
  const auto change = change_in(move);
  return {sheet.quote(move.benchmark + (move.metric == kWallTime ? "" : " (" + move.metric + ")")),
          sheet.quote(format_quantity(move.before, move.unit)),
          sheet.quote(format_quantity(move.after, move.unit)), change ? format_change(*change, 1) : "from 0",
          verdict};
}

void write_point(Sheet& sheet, const ChangePoint& point) {
  std::set<std::string_view> timed;
  for (const Move& move : point.moves) {
    if (move.metric == kWallTime) timed.insert(move.benchmark);
  }
  std::vector<std::vector<std::string>> rows;
  for (const Move& move : point.moves) {
    if (move.metric != kCpuTime || !timed.contains(move.benchmark)) rows.push_back(move_cells(sheet, move));
  }
  const size_t hidden = rows.size() - std::min(rows.size(), kMostMovesShown);
  rows.resize(rows.size() - hidden);

  sheet.heading(
      fmt::format("{}{}{}", sheet.quote(short_commit(point.good) + ".." + short_commit(point.bad)),
                  point.runs > 1 ? fmt::format(", in one of {} runs", point.runs) : "",
                  point.whole_suite ? ": the whole suite moved, as it does with new machines too" : ""));
  sheet.table({"Name", ">Before", ">After", ">Change", "Verdict"}, rows);
  if (hidden > 0) sheet.paragraph(fmt::format("And {} more, which `--output json` lists.", hidden));
  if (const std::string line = bisect_line(point); !line.empty()) sheet.command(line);
}

std::string changes_as_text(std::span<const ChangeLog> logs, Output output) {
  Sheet sheet(output);
  for (const ChangeLog& log : logs) {
    const size_t count = log.points.size();
    sheet.paragraph(fmt::format("Suite {}: {} lasting change{} in {} run{}{}.", sheet.quote(log.suite),
                                count == 0 ? "no" : std::to_string(count), count == 1 ? "" : "s", log.runs,
                                log.runs == 1 ? "" : "s", count > 1 ? ", newest first" : ""));
    for (const ChangePoint& point : log.points) write_point(sheet, point);
  }
  return sheet.text();
}

nlohmann::json point_to_json(const ChangePoint& point) {
  nlohmann::json rows = nlohmann::json::array();
  for (const Move& move : point.moves) {
    rows.push_back({{"name", move.benchmark},
                    {"metric", move.metric},
                    {"unit", move.unit},
                    {"before", move.before},
                    {"after", move.after},
                    {"change", or_null(change_in(move))},
                    {"worse", move.worse},
                    {"muted", move.muted},
                    {"acceptance", or_null(move.acceptance)}});
  }
  nlohmann::json object{{"good", point.good},
                        {"bad", point.bad},
                        {"runs", point.runs},
                        {"whole_suite", point.whole_suite},
                        {"rows", std::move(rows)}};
  if (const std::string line = bisect_line(point); !line.empty()) object["bisect"] = line;
  return object;
}

std::string changes_as_json(std::span<const ChangeLog> logs) {
  nlohmann::json suites = nlohmann::json::array();
  for (const ChangeLog& log : logs) {
    nlohmann::json points = nlohmann::json::array();
    for (const ChangePoint& point : log.points) points.push_back(point_to_json(point));
    suites.push_back({{"name", log.suite}, {"runs", log.runs}, {"changes", std::move(points)}});
  }
  return printable_json({{"suites", std::move(suites)}});
}

std::string changes_as_csv(std::span<const ChangeLog> logs) {
  std::string text = "suite,good,bad,name,metric,unit,before,after,change,worse\n";
  for (const ChangeLog& log : logs) {
    for (const ChangePoint& point : log.points) {
      for (const Move& move : point.moves) {
        const auto change = change_in(move);
        text += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", csv_field(log.suite), csv_field(point.good),
                            csv_field(point.bad), csv_field(move.benchmark), csv_field(move.metric),
                            csv_field(move.unit), move.before, move.after,
                            change ? fmt::to_string(*change) : "", move.worse);
      }
    }
  }
  return text;
}

}  // namespace

std::string render_changes(std::span<const ChangeLog> logs, Output output) {
  if (output == Output::json) return changes_as_json(logs);
  return output == Output::csv ? changes_as_csv(logs) : changes_as_text(logs, output);
}

}  // namespace benchline
