#include "bot/context/revision.hpp"

#include "analysis/render/numbers.hpp"
#include "bot/context/git.hpp"
#include "bot/system/log.hpp"

namespace benchline {
namespace {

// Stands for the branch of a tag or a detached checkout, which must not pass for the default one.
constexpr const char* kNoBranch = "HEAD";

/// A pull request is filed under its own head, which users know, even where the test merge was measured.
void describe_pull_request(const PullRequest& request, const std::optional<std::string>& checkout,
                           Revision& revision) {
  revision.pr = request.number;
  revision.branch = request.head_branch;
  const auto parents = checkout ? git::parents(*checkout) : Line();
  if (parents.size() == 2 && checkout != request.head_commit) {
    revision.line = git::line(parents[1]);
    revision.base = git::line(parents[0]);
    return;
  }
  revision.line = git::line(checkout.value_or(request.head_commit));
  const auto target = git::resolve("refs/remotes/origin/" + request.base_branch);
  const auto fork_point = git::merge_base(revision.line.front(), target.value_or(request.base_commit));
  if (checkout && !fork_point) {
    say("warning: this checkout is too shallow to find the merge base, so {} stands in; use fetch-depth: 0",
        short_commit(request.base_commit));
  }
  revision.base = git::line(fork_point.value_or(request.base_commit));
}

/// Gives a commit off the default branch its merge base, and a name for its branch if it has none.
void place_on_branch(Revision& revision, bool is_checked_out, bool parent_given) {
  const std::string& commit = revision.line.front();
  if (revision.branch.empty() && is_checked_out) revision.branch = git::current_branch().value_or("");
  if (revision.default_branch.empty() || revision.branch == revision.default_branch) return;
  const auto tip = git::branch_tip(revision.default_branch);
  const auto fork_point = tip ? git::merge_base(commit, *tip) : std::nullopt;
  if (fork_point == commit) return;
  if (fork_point && !parent_given) revision.base = git::line(*fork_point);
  if (revision.branch.empty() && (fork_point || is_checked_out)) revision.branch = kNoBranch;
}

}  // namespace

Revision describe_revision(const RevisionFlags& flags, const std::optional<ActionsJob>& job) {
  const auto checkout = git::resolve("HEAD");
  const std::string given = flags.commit.empty() ? "" : git::resolve(flags.commit).value_or(flags.commit);
  const bool is_checked_out = checkout && (given.empty() || given == checkout);
  const PullRequest* request = job && job->pull_request ? &*job->pull_request : nullptr;
  // A job may also submit other commits, such as a base that it measured itself.
  const bool is_jobs_own =
      job && (given.empty() || given == job->commit || (request && given == request->head_commit));

  Revision revision;
  if (job) revision.default_branch = job->default_branch;
  if (revision.default_branch.empty() && checkout)
    revision.default_branch = git::default_branch().value_or("");

  if (request && is_jobs_own) {
    describe_pull_request(*request, checkout, revision);
  } else {
    const std::string commit = !given.empty() ? given : checkout ? *checkout : job ? job->commit : "";
    if (commit.empty()) return revision;
    revision.line = git::line(commit);
    if (is_jobs_own) revision.branch = job->branch;
    if (!flags.branch.empty()) revision.branch = flags.branch;
    place_on_branch(revision, is_checked_out, !flags.parent.empty());
  }

  if (!flags.branch.empty()) revision.branch = flags.branch;
  if (flags.pr != 0) revision.pr = flags.pr;
  if (!flags.parent.empty()) {
    const Line ancestors = git::line(flags.parent);
    revision.line.resize(1);
    revision.line.insert(revision.line.end(), ancestors.begin(), ancestors.end());
  }
  revision.uncommitted = is_checked_out && !flags.assume_clean && git::has_uncommitted_changes();
  if (revision.uncommitted && revision.pr == 0) revision.base = revision.line;
  return revision;
}

}  // namespace benchline
