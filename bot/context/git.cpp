#include "bot/context/git.hpp"

#include <cstdlib>
#include <sstream>
#include <utility>

#include "bot/system/log.hpp"
#include "bot/system/process.hpp"

namespace benchline::git {
namespace {

Outcome run_git(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "git");
  // Without the first, `git status` rewrites the user's index. The second keeps a partial clone off the
  // network.
  Outcome outcome = run_process({.arguments = std::move(arguments),
                                 .environment = {{"GIT_OPTIONAL_LOCKS", "0"}, {"GIT_NO_LAZY_FETCH", "1"}}});
  // Common in containers; going on in silence would file runs without their ancestry.
  static bool warned = false;
  if (outcome.err.find("dubious ownership") != std::string::npos && !std::exchange(warned, true)) {
    say("warning: git refuses this checkout: {}", outcome.err);
  }
  if (outcome.out.ends_with('\n')) outcome.out.pop_back();
  return outcome;
}

}  // namespace

std::optional<std::string> ask(std::vector<std::string> arguments) {
  Outcome outcome = run_git(std::move(arguments));
  return outcome.ok() ? std::optional(std::move(outcome.out)) : std::nullopt;
}

std::string require(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "git");
  Outcome outcome = run_process({.arguments = arguments});
  if (!outcome.ok()) throw Error("`{}` {}", fmt::join(arguments, " "), outcome.explain());
  if (outcome.out.ends_with('\n')) outcome.out.pop_back();
  return std::move(outcome.out);
}

void forget_hook_environment() {
  std::istringstream names(require({"rev-parse", "--local-env-vars"}));
  for (std::string name; names >> name;) {
    if (!name.starts_with("GIT_CONFIG")) ::unsetenv(name.c_str());
  }
}

std::optional<std::filesystem::path> root() { return ask({"rev-parse", "--show-toplevel"}); }

std::optional<std::string> resolve(const std::string& name) {
  return ask({"rev-parse", "--verify", "--quiet", "--end-of-options", name + "^{commit}"});
}

std::vector<std::string> parents(const std::string& commit) {
  // `HEAD^` and `%P` go blank at the edge of a shallow checkout, but the commit object still names them.
  std::istringstream object(ask({"cat-file", "commit", commit}).value_or(""));
  std::vector<std::string> found;
  for (std::string header; std::getline(object, header) && !header.empty();) {
    if (header.starts_with("parent ")) found.push_back(header.substr(header.find(' ') + 1));
  }
  return found;
}

Line line(const std::string& name) {
  const auto commit = resolve(name);
  if (!commit) return {name};
  std::istringstream hashes(
      ask({"rev-list", "--first-parent", "--max-count=1000", *commit, "--"}).value_or(*commit));
  Line found{std::istream_iterator<std::string>(hashes), {}};
  if (const auto beyond = parents(found.back()); !beyond.empty()) found.push_back(beyond.front());
  return found;
}

std::optional<std::string> merge_base(const std::string& a, const std::string& b) {
  return ask({"merge-base", "--end-of-options", a, b});
}

std::optional<std::string> branch_tip(const std::string& branch) {
  auto remote = resolve("refs/remotes/origin/" + branch);
  auto local = resolve("refs/heads/" + branch);
  return local && (!remote || merge_base(*local, *remote) == remote) ? local : remote;
}

std::optional<std::string> current_branch() {
  auto branch = ask({"branch", "--show-current"});
  return branch == "" ? std::nullopt : branch;
}

std::optional<std::string> default_branch() {
  constexpr std::string_view kOrigin = "refs/remotes/origin/";
  if (const auto target = ask({"symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"});
      target && target->starts_with(kOrigin)) {
    return target->substr(kOrigin.size());
  }
  for (const char* usual : {"main", "master"}) {
    if (branch_tip(usual)) return usual;
  }
  return std::nullopt;
}

bool has_uncommitted_changes() {
  return !ask({"status", "--porcelain", "--untracked-files=no"}).value_or("").empty();
}

std::optional<std::string> repository_name() {
  std::string address = ask({"config", "--get", "remote.origin.url"}).value_or("");
  // A path on this machine would name the project after wherever it was cloned from.
  if (address.find(':') == std::string::npos || address.starts_with("file:")) return std::nullopt;
  while (address.ends_with('/')) address.pop_back();
  if (address.ends_with(".git")) address.resize(address.size() - 4);
  const size_t name = address.find_last_of("/:");
  const size_t owner = address[name] == '/' ? address.find_last_of("/:@", name - 1) : name;
  return address.substr(owner + 1);
}

}  // namespace benchline::git
