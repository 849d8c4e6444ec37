#include "db/commits.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace benchline::db {
namespace {

constexpr size_t kShortestHashPrefix = 7;
constexpr size_t kUnplaced = -1;

struct CommitNode {
  std::optional<Id> parent;
  size_t stretch = kUnplaced;
};

/// Commits joined by known parents, oldest first.
struct Stretch {
  std::vector<Id> commits;
  size_t first_upload = 0;
};

std::optional<Id> find_exact_commit(Database& database, Id project, std::string_view sha) {
  return database.find("SELECT id FROM commits WHERE project_id = ? AND sha = ?", project, sha);
}

std::unordered_map<Id, CommitNode> load_ancestry(Database& database, Id suite) {
  std::unordered_map<Id, CommitNode> nodes;
  Query row = database.query(
      "SELECT id, parent_id FROM commits WHERE project_id = (SELECT project_id FROM suites WHERE id = ?)",
      suite);
  while (row.next())
    nodes[row.integer(0)].parent = row.is_null(1) ? std::nullopt : std::optional(row.integer(1));
  return nodes;
}

std::vector<Id> commits_by_first_upload(Database& database, Id suite, std::string_view branch,
                                        bool with_prs) {
  std::vector<Id> commits;
  Query row = database.query(
      "SELECT commit_id FROM measurements WHERE suite_id = ? AND branch = ? AND NOT uncommitted "
      "AND (pr = 0 OR ?) GROUP BY commit_id ORDER BY min(uploaded_at), min(id)",
      suite, branch, with_prs);
  while (row.next()) commits.push_back(row.integer(0));
  return commits;
}

}  // namespace

std::optional<Id> find_commit(Database& database, Id project, std::string_view sha) {
  if (const auto exact = find_exact_commit(database, project, sha)) return exact;
  if (sha.size() < kShortestHashPrefix) return std::nullopt;
  // One of the two is a whole hash, and the other its beginning.
  return database.find(
      "SELECT min(id) FROM commits WHERE project_id = ?1 AND sha >= ?3 AND sha < ?2 || 'g' "
      "AND max(length(sha), length(?2)) >= 40 AND substr(sha, 1, length(?2)) = substr(?2, 1, length(sha)) "
      "AND (sha || ?2) NOT GLOB '*[^0-9a-f]*' HAVING count(*) = 1",
      project, sha, sha.substr(0, kShortestHashPrefix));
}

std::string commit_name(Database& database, Id commit) {
  Query row = database.query("SELECT sha FROM commits WHERE id = ?", commit);
  return row.next() ? row.text(0) : "";
}

std::optional<Id> parent_of(Database& database, Id commit) {
  return database.find("SELECT parent_id FROM commits WHERE id = ?", commit);
}

Id record_line(Database& database, Id project, std::span<const std::string> line, bool overwrite) {
  std::optional<Id> parent;
  for (const std::string& sha : line | std::views::reverse) {
    const auto known = find_commit(database, project, sha);
    if (!known) {
      parent = database.find("INSERT INTO commits (project_id, sha, parent_id) VALUES (?, ?, ?) RETURNING id",
                             project, sha, parent);
      continue;
    }
    database.run("UPDATE commits SET sha = ?2 WHERE id = ?1 AND length(sha) < length(?2) AND ?3", known, sha,
                 overwrite);
    database.run(
        "UPDATE commits SET parent_id = ?2 WHERE id = ?1 AND id != ?2 AND (parent_id IS NULL OR (?3 AND parent_id != ?2))",
        known, parent, overwrite);
    parent = known;
  }
  return parent.value();
}

std::vector<Id> branch_line(Database& database, Id suite, std::string_view branch, bool with_pull_requests) {
  auto nodes = load_ancestry(database, suite);
  const std::vector<Id> uploads = commits_by_first_upload(database, suite, branch, with_pull_requests);
  std::vector<Stretch> stretches;
  for (size_t upload = uploads.size(); upload-- > 0;) {
    // Climb to a commit that has been placed. Marking the way as it goes also ends a cycle of false parents.
    std::vector<Id> path;
    std::optional<Id> at = uploads[upload];
    for (; at && nodes[*at].stretch == kUnplaced; at = nodes[*at].parent) {
      nodes[*at].stretch = stretches.size();
      path.push_back(*at);
    }
    const size_t joined = at ? nodes[*at].stretch : stretches.size();
    if (joined == stretches.size()) stretches.emplace_back();
    Stretch& stretch = stretches[joined];
    stretch.first_upload = upload;
    for (const Id commit : path) nodes[commit].stretch = joined;
    // A path that leaves a stretch before its end was rebased out by a later upload.
    if (stretch.commits.empty() || stretch.commits.back() == at) {
      stretch.commits.insert(stretch.commits.end(), path.rbegin(), path.rend());
    }
  }

  std::ranges::sort(stretches, {}, &Stretch::first_upload);
  std::vector<Id> line;
  for (const Stretch& stretch : stretches)
    line.insert(line.end(), stretch.commits.begin(), stretch.commits.end());
  return line;
}

}  // namespace benchline::db
