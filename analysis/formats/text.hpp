// Lines, words and numbers, as the readers of console output need them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/results.hpp"

namespace benchline {

struct TextFormat {
  bool (*matches)(std::string_view text);
  /// Passes over lines that are not its own. Throws InputError.
  Run (*read)(std::string_view text);
};

struct TextLine {
  std::string_view text;
  size_t number = 0;
  bool terminated = true;  ///< False for a last line that lacks its line feed, and so may be incomplete.
};

/// An InputError from `visit` is thrown on with the line's number and text.
void for_each_line(std::string_view text, const std::function<void(const TextLine&)>& visit);

/// Whether `test` holds for some line that contains `needle`.
[[nodiscard]] bool any_line_with(std::string_view text, std::string_view needle,
                                 bool (*test)(std::string_view line));

/// Throws the InputError for a text that ends in the middle of its results.
[[noreturn]] void refuse_cut_off(std::string_view text);

/// Runs a reader that has `read(const TextLine&)`, `finish() &&` and, where the end can tell, `is_cut_off()`.
template <typename Reader>
[[nodiscard]] Run read_by_line(std::string_view text) {
  Reader reader;
  for_each_line(text, [&](const TextLine& line) { reader.read(line); });
  if constexpr (requires { reader.is_cut_off(); }) {
    if (reader.is_cut_off()) refuse_cut_off(text);
  }
  return std::move(reader).finish();
}

[[nodiscard]] size_t count_line_feeds(std::string_view text);
[[nodiscard]] bool contains(std::string_view text, std::string_view part);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string ascii_lower(std::string_view text);
[[nodiscard]] std::string_view without_folder(std::string_view path);

/// Removes `prefix` if `text` begins with it.
bool consume(std::string_view& text, std::string_view prefix);

/// Split at spaces and tabs. The words point into `text`.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text);

/// The trimmed part of `text` in front of `word`, which must point into it.
[[nodiscard]] std::string_view text_before(std::string_view text, std::string_view word);

[[nodiscard]] bool is_integer(std::string_view text);

/// Empty unless all of `text` is a number. NaN and infinity count as numbers.
[[nodiscard]] std::optional<double> to_number(std::string_view text);

/// Throws InputError unless all of `text` is a number.
[[nodiscard]] double number_in(std::string_view text);

}  // namespace benchline
