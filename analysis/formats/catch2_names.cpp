#include "analysis/formats/catch2_names.hpp"

#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/text.hpp"

namespace benchline {
namespace {

bool is_among(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }

// As people write: no space in "a/b", "a::b" or "vector<int>", but one in "a, b", "a (b)" and "a - b".
bool had_space_between(std::string_view before, std::string_view after) {
  if (is_among(after.front(), "<>)]},:;.")) return false;
  const bool ends_in_joiner = is_among(before.back(), "/\\-.=*+&") || before.ends_with("::");
  return !ends_in_joiner || (before.size() > 1 && before[before.size() - 2] == ' ');
}

}  // namespace

std::string Catch2Names::next(std::string_view scope, std::string_view name) {
  std::string full_name = qualified_name(scope, name);
  const size_t use = ++uses_[full_name];
  return use == 1 ? full_name : qualified_name(scope, name, fmt::format("#{}", use));
}

std::string unwrap_catch2_text(std::span<const std::string_view> lines, size_t width) {
  std::string text;
  std::string_view previous;
  for (const std::string_view padded : lines) {
    const std::string_view line = trim(padded);
    if (line.empty()) continue;
    // A word that fills the line and has no place to break gets a hyphen.
    const bool was_hyphenated =
        previous.size() == width && previous.find_first_of(" -/") == width - 1 && previous.ends_with('-');
    if (was_hyphenated) {
      text.pop_back();
    } else if (!previous.empty() && had_space_between(previous, line)) {
      text += ' ';
    }
    text += previous = line;
  }
  return text;
}

std::string catch2_scope(std::span<const std::string_view> heading, size_t width) {
  std::string scope;
  size_t first = 0;
  for (size_t at = 1; at <= heading.size(); ++at) {
    if (at < heading.size()) {
      // Sections are indented by two, as their later lines can be; those begin with a word that did not fit.
      const std::string_view line = trim(heading[at]);
      const size_t joined_length = heading[at - 1].size() + 1 + std::min(line.find(' '), line.size());
      const bool is_section =
          heading[at].find_first_not_of(' ') == 2 && (first == 0 || joined_length <= width);
      if (!is_section) continue;
    }
    if (!scope.empty()) scope += "::";
    scope += unwrap_catch2_text(heading.subspan(first, at - first), first == 0 ? width : width - 2);
    first = at;
  }
  return scope;
}

}  // namespace benchline
