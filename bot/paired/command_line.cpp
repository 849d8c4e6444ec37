#include "bot/paired/command_line.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "analysis/error.hpp"
#include "bot/system/process.hpp"

namespace benchline {
namespace {

/// Empty if the text needs a shell.
std::optional<Arguments> plain_words(std::string_view text) {
  Arguments words;
  bool in_word = false;
  char quote = 0;
  for (const char c : text) {
    const std::string_view active = quote == '\'' ? "" : quote == '"' ? "$`\\" : "$`\\|&;<>(){}*?[]~#!\n";
    if (active.find(c) != std::string_view::npos) return std::nullopt;
    if (quote == 0 && (c == ' ' || c == '\t')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  return quote == 0 ? std::optional(words) : std::nullopt;
}

bool only_a_shell_runs(const std::string& first_word) {
  constexpr std::array kBuiltIn{".", ":", "cd", "command", "eval", "exec", "exit"};
  return first_word.find('=') != std::string::npos ||
         std::ranges::find(kBuiltIn, first_word) != kBuiltIn.end();
}

/// Doubles slashes in the shorter. A path is copied to the stack and often to the heap, so its length shifts
/// the alignment of all that follows.
void equalise_paths(Arguments& base, Arguments& head) {
  const size_t length = std::max(base.front().size(), head.front().size());
  for (std::string* path : {&base.front(), &head.front()}) {
    if (const size_t slash = path->rfind('/'); slash != std::string::npos) {
      path->insert(slash, length - path->size(), '/');
    }
  }
}

}  // namespace

Arguments parse_command_line(const std::string& text) {
  const auto words = plain_words(text);
  if (words && words->empty()) throw InputError("the command to measure is empty");
  return !words || only_a_shell_runs(words->front()) ? shell(text) : *words;
}

std::pair<Arguments, Arguments> parse_both(const std::string& base, const std::string& head) {
  std::pair both(parse_command_line(base), parse_command_line(head));
  if (both.first == shell(base) || both.second == shell(head)) return {shell(base), shell(head)};
  equalise_paths(both.first, both.second);
  return both;
}

}  // namespace benchline
