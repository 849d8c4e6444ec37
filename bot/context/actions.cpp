#include "bot/context/actions.hpp"

#include <nlohmann/json.hpp>

#include "analysis/error.hpp"
#include "bot/system/files.hpp"

namespace benchline {
namespace {

void read_event(const nlohmann::json& event, ActionsJob& job) {
  using Pointer = nlohmann::json::json_pointer;
  const auto text = [&](const char* path) { return event.value(Pointer(path), ""); };
  job.default_branch = text("/repository/default_branch");
  if (job.repository.empty()) job.repository = text("/repository/full_name");
  if (job.commit.empty()) job.commit = text("/after");

  constexpr std::string_view kBranches = "refs/heads/";
  std::string ref = environment_variable("GITHUB_REF");
  if (ref.empty()) ref = text("/ref");
  if (ref.starts_with(kBranches)) job.branch = ref.substr(kBranches.size());

  if (!job.event.starts_with("pull_request")) return;
  job.pull_request = {
      .number = event.contains("number") ? event["number"] : event.at(Pointer("/pull_request/number")),
      .head_commit = event.at(Pointer("/pull_request/head/sha")),
      .head_branch = text("/pull_request/head/ref"),
      .base_commit = event.at(Pointer("/pull_request/base/sha")),
      .base_branch = text("/pull_request/base/ref")};
}

}  // namespace

std::optional<ActionsJob> current_actions_job() {
  ActionsJob job{.event = environment_variable("GITHUB_EVENT_NAME"),
                 .repository = environment_variable("GITHUB_REPOSITORY"),
                 .api_url = environment_variable("GITHUB_API_URL"),
                 .commit = environment_variable("GITHUB_SHA")};
  if (job.event.empty()) return std::nullopt;
  const std::string path = environment_variable("GITHUB_EVENT_PATH");
  try {
    read_event(nlohmann::json::parse(path.empty() ? "{}" : read_file(path)), job);
  } catch (const nlohmann::json::exception& error) {
    throw InputError("GITHUB_EVENT_PATH ({}) does not hold a {} event: {:.200}", path, job.event,
                     error.what());
  }
  return job;
}

}  // namespace benchline
