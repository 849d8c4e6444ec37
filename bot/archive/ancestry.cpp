#include "bot/archive/ancestry.hpp"

#include <algorithm>
#include <unordered_set>

#include "analysis/formats/text.hpp"
#include "bot/context/git.hpp"

namespace benchline::archive {

Ancestry::Ancestry(const std::string& branch) {
  const auto tip = git::branch_tip(branch.empty() ? git::default_branch().value_or("main") : branch);
  const std::string hashes =
      git::ask({"rev-list", "--first-parent", "--reverse", tip.value_or("HEAD"), "--"}).value_or("");
  for (const std::string_view hash : words_of(hashes)) {
    positions_.emplace(hash, line_.size());
    line_.emplace_back(hash);
  }
  sorted_ = line_;
  std::ranges::sort(sorted_);
}

std::optional<std::string> Ancestry::resolve(const std::string& name) const {
  if (line_.empty()) return std::nullopt;
  // Most names are on the branch, and asking git takes a process for each.
  constexpr size_t kShortestHash = 7;
  const auto found = std::ranges::lower_bound(sorted_, name);
  const auto begins_with_name = [&](auto hash) { return hash != sorted_.end() && hash->starts_with(name); };
  if (name.size() >= kShortestHash && begins_with_name(found) && !begins_with_name(found + 1)) return *found;
  return git::resolve(name);
}

std::optional<size_t> Ancestry::position(const std::string& commit) const {
  const auto found = positions_.find(commit);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<db::NamedCommit> Ancestry::link(std::span<const std::string> commits) const {
  std::vector<db::NamedCommit> links;
  std::unordered_set<std::string_view> seen;
  size_t first_on_branch = line_.size();
  std::string previous;
  for (const std::string& commit : commits) {
    if (!seen.insert(commit).second) continue;
    if (const auto place = position(commit)) {
      // A shallow checkout's line begins in the middle of the history.
      if (*place == 0 && !git::parents(commit).empty() && !position(previous))
        links.push_back({commit, previous});
      first_on_branch = std::min(first_on_branch, *place);
    } else {
      links.push_back({commit, previous});
    }
    previous = commit;
  }
  for (size_t place = first_on_branch + 1; place < line_.size(); ++place)
    links.push_back({line_[place], line_[place - 1]});
  return links;
}

}  // namespace benchline::archive
