// Sentences and tables that are written once, and come out for a terminal or as Markdown.
#pragma once

#include <string>
#include <vector>

#include "analysis/render/render.hpp"

namespace benchline {

class Sheet {
 public:
  explicit Sheet(Output output) : markdown_(output == Output::markdown) {}

  /// Users' text, made safe to put in anything below.
  [[nodiscard]] std::string quote(std::string_view text) const;

  void heading(const std::string& text);
  void paragraph(const std::string& text);
  /// A line for the reader to copy. It need not be quoted.
  void command(std::string_view line);
  /// A title that begins with `>` aligns its column to the right.
  void table(const std::vector<std::string>& titles, const std::vector<std::vector<std::string>>& rows);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void block(const std::string& lines);

  bool markdown_;
  std::string text_;
};

}  // namespace benchline
