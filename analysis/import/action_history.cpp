#include "analysis/import/action_history.hpp"

#include <algorithm>

#include <fmt/chrono.h>

#include "analysis/formats/json_text.hpp"
#include "analysis/formats/json_values.hpp"
#include "analysis/formats/text.hpp"
#include "analysis/import/action_benches.hpp"
#include "analysis/import/imported_names.hpp"

namespace benchline {
namespace {

using nlohmann::json;

constexpr std::string_view kAssignment = "window.BENCHMARK_DATA";

ActionRun read_action_run(std::string suite, const json& entry) {
  constexpr double kYear3000 = 32e12;
  const double milliseconds = entry.at("date");
  if (milliseconds < 0 || milliseconds > kYear3000) throw InputError("{} is not a date", milliseconds);
  ActionRun run{.suite = std::move(suite),
                .commit = entry.at("commit").at("id"),
                .milliseconds = static_cast<int64_t>(milliseconds),
                .measurement = read_action_benches(text_at(entry, {"tool"}), entry.at("benches"))};
  run.measurement.context = {
      .program = std::string(kActionHistoryProgram),
      .date = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(static_cast<std::time_t>(run.milliseconds / 1000)),
                          run.milliseconds % 1000)};
  return run;
}

// Run by run, since a tree of years of history would take ten times the file's size.
std::vector<ActionRun> read_action_entries(const JsonText& document, std::string_view entries) {
  std::vector<ActionRun> runs;
  for (const auto& [suite, list] : json_members(entries)) {
    if (!list.starts_with('[')) throw InputError("the suite {} is not a list of runs", suite);
    for (const JsonMember& entry : json_members(list)) {
      const auto refusal = [&, title = suite](std::string_view cause) {
        const size_t line =
            document.first_line + count_line_feeds({document.text.data(), entry.value.data()});
        return InputError("the run of {} at line {} can't be read: {:.300}", title, line, cause);
      };
      try {
        runs.push_back(read_action_run(json::parse(suite), json::parse(entry.value)));
      } catch (const json::exception& error) {
        throw refusal(json_complaint(error));
      } catch (const InputError& error) {
        throw refusal(error.what());
      }
    }
  }
  return runs;
}

// Gives syntax errors the same words and places as in a result file.
constexpr JsonFormat kActionHistorySyntax{.title = "history", .read = [](std::string_view text) {
                                            check_json_syntax(text);
                                            return Run();
                                          }};

}  // namespace

bool is_action_history(std::string_view text) {
  return contains(text, kAssignment) || (contains(text, "\"entries\"") && contains(text, "\"benches\""));
}

std::vector<ActionRun> read_action_history(std::string_view text) {
  const size_t assignment = text.find(kAssignment);
  const size_t start = text.find('{', assignment < text.find('{') ? assignment : 0);
  std::vector<JsonText> documents = find_json_documents(text.substr(std::min(start, text.size())));
  if (documents.empty()) throw InputError("it holds no history after `{} =`", kAssignment);
  JsonText& document = documents.front();
  document.first_line += count_line_feeds(text.substr(0, start));
  if (!document.complete) throw InputError("it is cut off at line {}", 1 + count_line_feeds(trim(text)));
  (void)read_json_document(kActionHistorySyntax, document);
  if (documents.size() > 1) throw InputError("it holds more than one history; was a merge left unresolved?");

  const auto members = json_members(document.text);
  const auto entries = std::ranges::find(members, "\"entries\"", &JsonMember::key);
  if (entries == members.end() || !entries->value.starts_with('{'))
    throw InputError("it has no object \"entries\"");
  std::vector<ActionRun> runs = read_action_entries(document, entries->value);
  std::erase_if(runs, [](const ActionRun& run) { return run.measurement.benchmarks.empty(); });
  if (runs.empty()) throw InputError("its history holds no results");
  std::ranges::stable_sort(runs, {}, &ActionRun::milliseconds);
  return runs;
}

}  // namespace benchline
