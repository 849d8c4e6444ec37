#include "analysis/render/sheet.hpp"

#include "analysis/render/escape.hpp"
#include "analysis/render/text_table.hpp"

namespace benchline {

std::string Sheet::quote(std::string_view text) const {
  return markdown_ ? code_span(text) : plain_line(text);
}

void Sheet::block(const std::string& lines) { text_ += (text_.empty() ? "" : "\n") + lines; }

void Sheet::heading(const std::string& text) { block((markdown_ ? "### " : "") + text + '\n'); }

void Sheet::paragraph(const std::string& text) { block(text + '\n'); }

void Sheet::command(std::string_view line) { block("    " + plain_line(line) + '\n'); }

void Sheet::table(const std::vector<std::string>& titles, const std::vector<std::vector<std::string>>& rows) {
  if (!markdown_) {
    TextTable table(titles);
    for (const auto& cells : rows) table.add(cells);
    return block(table.render());
  }
  std::string lines = "|";
  std::string rule = "|";
  for (const std::string& title : titles) {
    const bool right = title.starts_with('>');
    lines += fmt::format(" {} |", title.substr(right ? 1 : 0));
    rule += right ? " --: |" : " :-- |";
  }
  lines += '\n' + rule + '\n';
  for (const auto& cells : rows) lines += fmt::format("| {} |\n", fmt::join(cells, " | "));
  block(lines);
}

}  // namespace benchline
