#include "analysis/render/text_table.hpp"

#include <algorithm>

namespace benchline {
namespace {

// fmt knows how many columns a character takes, but tells only through the padding that it adds.
size_t display_width(std::string_view text) {
  return 2 * text.size() - fmt::formatted_size("{:<{}}", text, text.size());
}

}  // namespace

void TextTable::add(std::vector<std::string> cells, fmt::text_style style) {
  lines_.push_back({std::move(cells), style});
}

std::string TextTable::render() const {
  Line heading;
  std::vector<size_t> widths(titles_.size());
  for (size_t column = 0; column < titles_.size(); ++column) {
    const std::string& title =
        heading.cells.emplace_back(titles_[column].substr(titles_[column].starts_with('>')));
    for (const Line& line : lines_)
      widths[column] = std::max(widths[column], display_width(line.cells[column]));
    if (widths[column] > 0) widths[column] = std::max(widths[column], title.size());
  }

  std::string text;
  const auto write = [&](const Line& line) {
    std::string cells;
    for (size_t column = 0; column < titles_.size(); ++column) {
      if (widths[column] == 0) continue;
      cells += titles_[column].starts_with('>') ? fmt::format("{:>{}}  ", line.cells[column], widths[column])
                                                : fmt::format("{:<{}}  ", line.cells[column], widths[column]);
    }
    cells.erase(cells.find_last_not_of(' ') + 1);
    text += fmt::format(line.style, "{}", cells) + '\n';
  };
  write(heading);
  std::ranges::for_each(lines_, write);
  return text;
}

}  // namespace benchline
