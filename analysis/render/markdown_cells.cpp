#include "analysis/render/markdown_cells.hpp"

#include <cmath>

#include <boost/algorithm/string/replace.hpp>

#include "analysis/render/escape.hpp"
#include "analysis/render/numbers.hpp"

namespace benchline {
namespace {

constexpr double kSmallestColoured = 0.0001;

double as_shown(const Row& row, double change) {
  return row.unit == kNanoseconds ? 1 / (1 + change) - 1 : change;
}

// Otherwise a narrow column puts a number and its unit on two lines.
std::string unbroken(const std::string& text) { return boost::replace_all_copy(text, " ", "\u00a0"); }

}  // namespace

std::string coloured(std::string_view colour, std::string_view tex) {
  return fmt::format("$`\\color{{{}}}{}`$", colour, tex);
}

std::optional<double> shown_change(const Row& row) {
  if (!row.change()) return std::nullopt;
  const double shown = as_shown(row, *row.change());
  return std::isfinite(shown) ? std::optional(shown) : std::nullopt;
}

std::string change_cell(const Row& row, bool in_colour) {
  const auto change = shown_change(row);
  if (!change) {
    if (!row.base || !row.head) return "";
    return *row.base == *row.head ? "both 0" : *row.base == 0 ? "from 0" : "to 0";
  }
  std::string text = format_change(*change);
  if (!in_colour || std::abs(*change) < kSmallestColoured || row.better == Better::unknown) return text;
  text.insert(text.size() - 1, "\\");
  const bool worse = (*row.head > *row.base) == (row.better == Better::lower);
  return coloured(worse ? kRed : kGreen, matters(row) ? "\\mathbf{" + text + "}" : text);
}

std::string interval_cell(const Row& row) {
  if (!row.interval) return "";
  const double one_end = as_shown(row, row.interval->low);
  const double other_end = as_shown(row, row.interval->high);
  return format_change(std::min(one_end, other_end), 1) + " to " +
         format_change(std::max(one_end, other_end), 1);
}

std::string verdict_mark(Verdict verdict) {
  switch (verdict) {
    case Verdict::regressed: return "🔴 regressed";
    case Verdict::failed: return "❌ failed";
    case Verdict::suspect: return "🟠 suspect";
    case Verdict::improved: return "🟢 improved";
    case Verdict::unchanged: return "";
    default: return std::string(name_of(verdict));
  }
}

std::string quantity_cell(std::optional<double> value, std::string_view unit) {
  const std::string text = format_quantity(value, unit);
  return unit == kNanoseconds ? unbroken(text) : markdown_text(text);
}

std::string ops_cell(std::optional<double> nanoseconds) { return unbroken(format_ops(nanoseconds)); }

std::string table_line(std::initializer_list<std::string_view> cells) {
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

}  // namespace benchline
