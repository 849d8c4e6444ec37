// Lays out the pull request comment, and fits it to what GitHub will accept and render.
#include <algorithm>
#include <ranges>

#include <boost/algorithm/string/case_conv.hpp>

#include "analysis/render/coverage.hpp"
#include "analysis/render/escape.hpp"
#include "analysis/render/markdown_cells.hpp"
#include "analysis/render/markdown_tables.hpp"
#include "analysis/render/numbers.hpp"
#include "analysis/render/render.hpp"

namespace benchline {
namespace {

// GitHub charges each formula one plus its braces, and stops at 2,000 a page; other comments need some too.
constexpr size_t kMathBudget = 900;
constexpr size_t kMostAboveTheFold = 20;

struct Section {
  const SuiteReport& suite;
  Outline outline;
  std::vector<const Entry*> by_urgency;
};

std::string status_of(const SuiteReport& suite) {
  const auto status = [](std::string_view colour, std::string_view word) {
    return coloured(colour, fmt::format("\\textsf{{{}}}", word));
  };
  if (suite.method == Method::none) return "⚪ " + status(kGrey, "No baseline");
  if (suite.verdict == Verdict::inconclusive) return "⚪ " + status(kGrey, "Inconclusive");
  if (suite.verdict <= Verdict::suspect) return "⚠️ " + status(kAmber, "Warning");
  return "✅ " + status(kGreen, "OK");
}

std::string heading_of(const SuiteReport& suite) {
  std::string name = suite.name == "default" ? "" : markdown_text(suite.name) + ' ';
  if (suite.name == "cpu" || suite.name == "gpu") boost::to_upper(name);
  if (suite.coverage)
    return fmt::format("## {} {}Coverage\n\n", status_of(suite), suite.name == "coverage" ? "" : name);
  return fmt::format("## {} Result of {}Benchmark Tests\n\n", status_of(suite), name);
}

std::string counts_of(const Section& section) {
  const Outline& outline = section.outline;
  std::string text = fmt::format("Total Benchmarks: {}.", outline.entries().size());
  if (section.suite.method != Method::none) {
    text += fmt::format(" Improved: {}. Worsened: {}.",
                        coloured(kGreen, std::to_string(outline.count(Verdict::improved))),
                        coloured(kRed, std::to_string(outline.count(Verdict::regressed))));
  }
  using enum Verdict;
  for (const Verdict verdict : {suspect, failed, accepted, muted, inconclusive, missing, added, skipped}) {
    const size_t count = outline.count(verdict);
    if (count == 0 || (verdict == added && section.suite.method == Method::none)) continue;
    const std::string_view name = name_of(verdict);
    text += fmt::format(" {:c}{}: {}.", std::toupper(name.front()), name.substr(1), count);
  }
  return text + "\n\n";
}

std::string commits_of(const SuiteReport& suite) {
  if (suite.commit.empty()) return "";
  return fmt::format(
      "Measured at {}{}{}.\n\n", code_span(short_commit(suite.commit)),
      suite.uncommitted ? " with uncommitted changes" : "",
      suite.base_commit.empty() ? "" : ", against the base " + code_span(short_commit(suite.base_commit)));
}

std::string news_of(const Section& section, size_t max_rows, Colours colours) {
  const size_t count =
      std::ranges::count_if(section.by_urgency, [](auto* entry) { return matters(*entry->decisive); });
  const size_t shown = std::min({count, max_rows, kMostAboveTheFold});
  std::string text = shown > 0 ? news_table(std::span(section.by_urgency).first(shown), colours) : "";
  if (shown < count) text += fmt::format("And {} more.\n\n", count - shown);
  return text;
}

std::string notes_of(const Section& section) {
  std::string text;
  for (const std::string& note : section.suite.notes) text += markdown_text(note) + '\n';
  if (const std::string sensitivity = section.outline.sensitivity(); !sensitivity.empty())
    text += sensitivity + '\n';
  return text.empty() ? "" : text + '\n';
}

std::string details_of(const Section& section, size_t max_rows, Colours colours) {
  const Method method = section.suite.method;
  std::vector<const Entry*> entries = section.by_urgency;
  std::string footer =
      method == Method::threshold ? "Ops is from the mean." : "Ops is from the median, where known.";
  if (method != Method::none) footer += " The change of a time is given in Ops, so plus means faster.";
  if (method == Method::paired) footer += " Brackets hold 95% intervals.";
  if (method == Method::history)
    footer += " Brackets hold 95% intervals, without the part that is the machine's.";
  if (entries.size() <= max_rows) {
    std::ranges::sort(entries);  // They point into one array, so this restores the suite's own order.
  } else {
    footer += fmt::format(" The {} least urgent benchmarks did not fit; `--output json` has them all.",
                          entries.size() - max_rows);
    entries.resize(max_rows);
  }
  return fmt::format(
      "<details>\n<summary>Expand to view detailed results</summary>\n\n{}{}\n\n</details>\n\n",
      detail_tables(entries, method != Method::none, colours), footer);
}

size_t math_cost(std::string_view text) {
  size_t cost = 0;
  for (size_t start = text.find("$`"); start != std::string_view::npos; start = text.find("$`", start + 1)) {
    cost += 1 + std::ranges::count(text.substr(start, text.find("`$", start) - start), '{');
  }
  return cost;
}

/// With at most `max_rows` benchmarks of each suite, and as much colour as the budget allows.
std::string compose_comment(const std::vector<Section>& sections, size_t max_rows) {
  using enum Colours;
  std::string text;
  for (const auto& [above, below] : {std::pair(all, all), {all, significant}, {all, none}, {none, none}}) {
    text.clear();
    for (const Section& section : sections) {
      if (const auto& coverage = section.suite.coverage) {
        text += heading_of(section.suite) + commits_of(section.suite) + notes_of(section) +
                coverage_markdown(*coverage, max_rows);
        continue;
      }
      text += heading_of(section.suite) + counts_of(section) + commits_of(section.suite) +
              news_of(section, max_rows, above) + notes_of(section) + details_of(section, max_rows, below);
    }
    if (math_cost(text) <= kMathBudget) break;
  }
  return text;
}

}  // namespace

std::string render_markdown(const Report& report, size_t max_bytes) {
  std::vector<Section> sections;
  sections.reserve(report.suites.size());
  size_t most_rows = 0;
  for (const SuiteReport& suite : report.suites) {
    Section& section = sections.emplace_back(Section{suite, Outline(suite)});
    section.by_urgency = section.outline.by_urgency();
    most_rows =
        std::max(most_rows, suite.coverage ? suite.coverage->files.size() : section.by_urgency.size());
  }

  constexpr size_t kShortestLine = 16;
  most_rows = std::min(most_rows, max_bytes / kShortestLine);
  if (std::string whole = compose_comment(sections, most_rows); whole.size() <= max_bytes) return whole;
  const auto limits = std::views::iota(0, static_cast<int>(most_rows) + 1);
  const int too_many = *std::ranges::partition_point(
      limits, [&](int rows) { return compose_comment(sections, rows).size() <= max_bytes; });
  return compose_comment(sections, std::max(too_many - 1, 0));
}

}  // namespace benchline
