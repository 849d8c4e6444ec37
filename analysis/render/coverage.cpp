#include "analysis/render/coverage.hpp"

#include <cmath>
#include <span>

#include <fmt/format.h>

#include "analysis/render/escape.hpp"
#include "analysis/render/markdown_cells.hpp"
#include "analysis/render/text_table.hpp"

namespace benchline {
namespace {

constexpr size_t kMostRangesShown = 8;
constexpr size_t kMostFilesUnfolded = 10;
constexpr size_t kWidestPath = 100;

// Rounded down, so that 100.00% means every line and no loss reads as none.
std::string percent_text(const std::optional<LineCounts>& counts) {
  if (!counts || counts->lines == 0) return "";
  const int64_t hundredths = counts->hits * 10'000 / counts->lines;
  return fmt::format("{}.{:02}%", hundredths / 100, hundredths % 100);
}

// From the unrounded values. Empty if they are equal.
std::string percent_change_text(const LineCounts& base, const LineCounts& head) {
  if (base.percent() == head.percent()) return "";
  constexpr double kRoundingError = 1e-9;
  const double hundredths = std::floor((head.percent() - base.percent()) * 100 + kRoundingError);
  return fmt::format("{:+.2f}%", hundredths / 100);
}

std::string totals_table(const CoverageReport& report) {
  const CoverageTotals base = report.base.value_or(report.head);
  const CoverageTotals& head = report.head;
  // The first character is what colours a line of a diff: green for good, red for bad.
  const auto line = [&](double gain, std::string_view label, const std::string& before,
                        const std::string& after, const std::string& change) {
    std::string text = fmt::format("{} {:9}{:>10}{:>10}{:>10}",
                                   gain > 0   ? '+'
                                   : gain < 0 ? '-'
                                              : ' ',
                                   label, report.base ? before : "", after, change);
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  };
  const auto count_line = [&](int sign, std::string_view label, int64_t before, int64_t after) {
    return line(static_cast<double>(sign * (after - before)), label, std::to_string(before),
                std::to_string(after), after == before ? "" : fmt::format("{:+}", after - before));
  };
  const std::string rule = std::string(44, '=') + '\n';
  return fmt::format("@@{:^40}@@\n##{:>19}{:>10}{:>10} ##\n", report.base ? "Coverage Diff" : "Coverage",
                     report.base ? "base" : "", "head", report.base ? "+/-" : "") +
         rule +
         line(head.counts.percent() - base.counts.percent(), "Coverage", percent_text(base.counts),
              percent_text(head.counts), percent_change_text(base.counts, head.counts)) +
         rule + count_line(0, "Files", base.files, head.files) +
         count_line(0, "Lines", base.counts.lines, head.counts.lines) + rule +
         count_line(1, "Hits", base.counts.hits, head.counts.hits) +
         count_line(-1, "Misses", base.counts.misses(), head.counts.misses());
}

std::string patch_sentence(const CoverageReport& report) {
  if (!report.patch) {
    return report.base ? "The changed lines are unknown: that needs a checkout with the base commit "
                         "(`fetch-depth: 2`)."
                       : "";
  }
  const LineCounts& patch = *report.patch;
  if (patch.lines == 0) return "None of the changed lines can be covered.";
  if (patch.misses() == 0) return fmt::format("All changed lines are covered ({}).", patch.lines);
  return fmt::format("{} of {} changed lines {} not covered (patch coverage {}).", patch.misses(),
                     patch.lines, patch.misses() == 1 ? "is" : "are", percent_text(patch));
}

std::string file_change_text(const FileChange& file, bool compared) {
  if (!compared) return "";
  if (!file.base || !file.head) return file.head ? "new" : "removed";
  return percent_change_text(*file.base, *file.head);
}

std::string patch_text(const FileChange& file) {
  return file.patch.lines == 0 ? "" : fmt::format("{} of {}", file.patch.hits, file.patch.lines);
}

std::string missed_lines_text(const FileChange& file) {
  const std::span ranges(file.patch_misses.ranges());
  std::vector<std::string> parts;
  for (const auto [first, last] : ranges.first(std::min(ranges.size(), kMostRangesShown))) {
    parts.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  if (ranges.size() > kMostRangesShown) parts.emplace_back("…");
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string files_table(const CoverageReport& report, std::span<const FileChange> files) {
  const bool has_patch = report.patch && report.patch->lines > 0;
  const auto row = [&](std::string_view path, std::string_view base, std::string_view head,
                       std::string_view change, std::string_view patch, std::string_view missed) {
    if (report.base) {
      return has_patch ? table_line({path, base, head, change, patch, missed})
                       : table_line({path, base, head, change});
    }
    return has_patch ? table_line({path, head, patch, missed}) : table_line({path, head});
  };
  std::string text = row("File", "Base", "Head", "Change", "Changed lines covered", "Not covered") +
                     row(":--", "--:", "--:", "--:", "--:", ":--");
  for (const FileChange& file : files) {
    text += row(code_span(file.path), percent_text(file.base), percent_text(file.head),
                file_change_text(file, report.base.has_value()), patch_text(file), missed_lines_text(file));
  }
  return text + '\n';
}

}  // namespace

std::string coverage_markdown(const CoverageReport& report, size_t max_files) {
  std::string text;
  if (const std::string sentence = patch_sentence(report); !sentence.empty()) {
    text += fmt::format("{} {}\n\n",
                        !report.patch                ? "⚪"
                        : report.patch->misses() > 0 ? "⚠️"
                                                     : "✅",
                        sentence);
  }
  text += fmt::format("```diff\n{}```\n\n", totals_table(report));

  const std::span shown = std::span(report.files).first(std::min(report.files.size(), max_files));
  const size_t unfolded = report.base ? std::min(shown.size(), kMostFilesUnfolded) : 0;
  if (unfolded > 0) text += files_table(report, shown.first(unfolded));
  if (unfolded < shown.size()) {
    text += fmt::format("<details>\n<summary>Expand to view {} files</summary>\n\n{}</details>\n\n",
                        unfolded > 0 ? "more" : "the", files_table(report, shown.subspan(unfolded)));
  }
  if (shown.size() < report.files.size()) {
    text += fmt::format("{} files did not fit; `--output json` has them all.\n\n",
                        report.files.size() - shown.size());
  }
  return text;
}

std::string coverage_text(const CoverageReport& report) {
  std::string text;
  if (!report.files.empty()) {
    TextTable table({"File", ">Base", ">Head", ">Change", ">Changed lines covered", "Not covered"});
    for (const FileChange& file : report.files) {
      table.add({plain_line(file.path, kWidestPath), percent_text(file.base), percent_text(file.head),
                 file_change_text(file, report.base.has_value()), patch_text(file), missed_lines_text(file)});
    }
    text = table.render() + '\n';
  }
  text += totals_table(report) + '\n';
  const std::string sentence = patch_sentence(report);
  return sentence.empty() ? text : text + sentence + '\n';
}

}  // namespace benchline
