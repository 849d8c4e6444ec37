// Puts the commits of an old history in line, with git's help where there is a checkout.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "db/archive.hpp"

namespace benchline::archive {

class Ancestry {
 public:
  /// Follows the first parents of `branch`, or if that is empty of the default branch.
  explicit Ancestry(const std::string& branch);

  /// The full hash of a commit that git knows, by a hash, a part of one or a tag.
  [[nodiscard]] std::optional<std::string> resolve(const std::string& name) const;

  /// How many commits of the branch come before this one; empty if it is not on the branch.
  [[nodiscard]] std::optional<size_t> position(const std::string& commit) const;

  /// The parents of `commits`, which are oldest first, and of the branch from the first of them on. A commit
  /// that is not on the branch is taken to follow the one before it.
  [[nodiscard]] std::vector<db::NamedCommit> link(std::span<const std::string> commits) const;

 private:
  std::vector<std::string> line_;  // Oldest first; empty outside a checkout.
  std::vector<std::string> sorted_;
  std::unordered_map<std::string, size_t> positions_;
};

}  // namespace benchline::archive
