#include "analysis/coverage/changed_lines.hpp"

#include <unordered_map>
#include <unordered_set>

#include "analysis/formats/text.hpp"

namespace benchline {
namespace {

// Git quotes a path that holds a quote, a backslash or a control character, and ends one with a space in a
// tab.
std::string diff_path(std::string_view text) {
  if (text.ends_with('\t')) text.remove_suffix(1);
  if (!text.ends_with('"') || !consume(text, "\"")) return std::string(text);
  std::string path;
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    const bool is_escaped = text[at] == '\\';
    at += is_escaped;
    path += is_escaped && text[at] == 't' ? '\t' : text[at];
  }
  return path;
}

// "@@ -3,2 +5,4 @@" adds lines 5 to 8. A count of 1 is left out.
LineRange added_range(std::string_view header) {
  const std::string_view added = words_of(header).at(2).substr(1);
  const size_t comma = added.find(',');
  const auto first = static_cast<uint32_t>(number_in(added.substr(0, comma)));
  const auto count =
      comma == std::string_view::npos ? 1 : static_cast<uint32_t>(number_in(added.substr(comma + 1)));
  return count == 0 ? LineRange{1, 0} : LineRange{first, first + count - 1};
}

// Calls `visit` with the path, then with it less one leading folder after another, until it returns true.
void for_each_tail(std::string_view path, const auto& visit) {
  while (!visit(path) && contains(path, "/")) path.remove_prefix(path.find('/') + 1);
}

}  // namespace

ChangedLines parse_diff(std::string_view diff) {
  std::map<std::string, std::vector<LineRange>> ranges;
  std::string path;
  bool in_file_header = false;  // Further down, "+++ " is an added line that begins with "++ ".
  for_each_line(diff, [&](const TextLine& line) {
    if (line.text.starts_with("diff --git ")) in_file_header = true;
    if (in_file_header && line.text.starts_with("+++ ")) path = diff_path(line.text.substr(4));
    if (!line.text.starts_with("@@ -")) return;
    in_file_header = false;
    ranges[path].push_back(added_range(line.text));
  });
  ChangedLines changes;
  for (auto& [file, added] : ranges) changes.emplace(file, LineSet(std::move(added)));
  return changes;
}

void mark_changed_lines(Coverage& coverage, const ChangedLines& changes,
                        const std::vector<std::string_view>& tracked) {
  const std::unordered_set<std::string_view> whole_paths(tracked.begin(), tracked.end());
  std::unordered_map<std::string_view, std::string_view> owner_of_tail;  // Empty if several paths end so.
  for (const std::string_view path : tracked) {
    for_each_tail(path, [&](std::string_view tail) {
      if (const auto [entry, added] = owner_of_tail.emplace(tail, path); !added) entry->second = {};
      return false;
    });
  }

  for (FileCoverage& file : coverage.files) {
    std::string_view owner;
    if (const auto found = owner_of_tail.find(file.path); found != owner_of_tail.end()) owner = found->second;
    if (owner.empty()) {
      for_each_tail(file.path, [&](std::string_view tail) {
        if (whole_paths.contains(tail)) owner = tail;
        return !owner.empty();
      });
    }
    if (const auto found = changes.find(owner); found != changes.end()) file.changed = found->second;
  }
  coverage.knows_changes = true;
}

}  // namespace benchline
