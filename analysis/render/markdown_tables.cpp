#include "analysis/render/markdown_tables.hpp"

#include "analysis/render/escape.hpp"
#include "analysis/render/markdown_cells.hpp"

namespace benchline {
namespace {

std::string with_space(std::string first, const std::string& second) {
  if (!first.empty() && !second.empty()) first += ' ';
  return first + second;
}

std::string in_brackets(const std::string& text) { return text.empty() ? "" : "(" + text + ")"; }

std::string small_print(const std::string& text) { return text.empty() ? "" : "<sub>" + text + "</sub>"; }

std::string delta(const Row& row, Colours colours) {
  return change_cell(row, colours == Colours::all || (colours == Colours::significant && matters(row)));
}

/// The verdict with what explains it: the metric, unless the line already stands for it, and the note.
std::string explained_verdict(const Row& row, const Row& shown) {
  std::string text = verdict_mark(row.verdict);
  if (&row != &shown) text += " in " + code_span(row.metric);
  return with_space(text, in_brackets(markdown_text(row.note)));
}

std::string time_line(const Entry& entry, bool compared, Colours colours) {
  const Row& row = entry.headline();
  const std::string name = code_span(entry.label);
  const std::string max = quantity_cell(row.head_max, row.unit);
  const std::string mean = quantity_cell(row.head_mean, row.unit);
  const std::string verdict = explained_verdict(*entry.decisive, row);
  if (!compared) return table_line({name, max, mean, row.head ? ops_cell(row.head) : verdict});
  const std::string change = with_space(delta(row, colours), small_print(in_brackets(interval_cell(row))));
  return table_line({name, max, mean, ops_cell(row.head), ops_cell(row.base), with_space(change, verdict)});
}

std::string metric_line(const Entry& entry, const Row& row, bool compared, Colours colours) {
  const std::string name = code_span(entry.label);
  const std::string metric = code_span(row.metric);
  const std::string head = quantity_cell(row.head, row.unit);
  if (!compared) return table_line({name, metric, head});
  const std::string verdict = row.better == Better::unknown ? "not judged" : explained_verdict(row, row);
  return table_line(
      {name, metric, head, quantity_cell(row.base, row.unit), with_space(delta(row, colours), verdict)});
}

}  // namespace

std::string news_table(std::span<const Entry* const> entries, Colours colours) {
  std::string text = "| Verdict | Benchmark | Base | Head | Change |\n| :-- | :-- | --: | --: | :-- |\n";
  for (const Entry* entry : entries) {
    const Row& row = *entry->decisive;
    std::string change = delta(row, colours);
    if (shown_change(row) && row.unit == kNanoseconds) change += " Ops/s";
    change =
        with_space(with_space(change, small_print(in_brackets(interval_cell(row)))), markdown_text(row.note));
    text +=
        table_line({verdict_mark(row.verdict),
                    with_space(code_span(entry->label), row.metric == kWallTime ? "" : code_span(row.metric)),
                    quantity_cell(row.base, row.unit), quantity_cell(row.head, row.unit), change});
  }
  return text + '\n';
}

std::string detail_tables(std::span<const Entry* const> entries, bool compared, Colours colours) {
  std::string times;
  std::string others;
  for (const Entry* entry : entries) {
    const bool timed = entry->headline().unit == kNanoseconds;
    if (timed) times += time_line(*entry, compared, colours);
    for (const Row& row : entry->rows.subspan(timed ? 1 : 0)) {
      if (entry->worth_showing(row)) others += metric_line(*entry, row, compared, colours);
    }
  }
  std::string text;
  if (!times.empty()) {
    text += compared ? "| Name | Max | Mean | Ops | Ops on Repo HEAD | Change |\n| :-- | --: | --: | --: | "
                       "--: | :-- |\n"
                     : "| Name | Max | Mean | Ops |\n| :-- | --: | --: | --: |\n";
    text += times + '\n';
  }
  if (!others.empty()) {
    text += compared
                ? "| Name | Metric | Value | Value on Repo HEAD | Change |\n| :-- | :-- | --: | --: | :-- |\n"
                : "| Name | Metric | Value |\n| :-- | :-- | --: |\n";
    text += others + '\n';
  }
  return text;
}

}  // namespace benchline
