// What GitHub Actions, or Gitea's runner, tells a job about why it runs.
#pragma once

#include <optional>
#include <string>

namespace benchline {

struct PullRequest {
  int number = 0;
  std::string head_commit;
  std::string head_branch;
  std::string base_commit;  ///< Can be older than what the pull request was merged with for this job.
  std::string base_branch;
};

struct ActionsJob {
  std::string event;
  std::string repository;  ///< "owner/name".
  std::string api_url;
  std::string commit;
  std::string branch;  ///< Empty for a tag.
  std::string default_branch;
  std::optional<PullRequest> pull_request;
};

/// Empty outside such a job. Throws Error if the event's file can't be read.
[[nodiscard]] std::optional<ActionsJob> current_actions_job();

}  // namespace benchline
