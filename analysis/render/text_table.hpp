// Columns of text, aligned for a terminal.
#pragma once

#include <string>
#include <vector>

#include <fmt/color.h>

namespace benchline {

class TextTable {
 public:
  /// A title that begins with `>` aligns its column to the right.
  explicit TextTable(std::vector<std::string> titles) : titles_(std::move(titles)) {}

  /// Takes one cell for each title. Users' text must have been through `plain_line`.
  void add(std::vector<std::string> cells, fmt::text_style style = {});

  /// Leaves out the columns in which every cell is empty.
  [[nodiscard]] std::string render() const;

 private:
  struct Line {
    std::vector<std::string> cells;
    fmt::text_style style;
  };

  std::vector<std::string> titles_;
  std::vector<Line> lines_;
};

}  // namespace benchline
