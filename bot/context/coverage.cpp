#include "bot/context/coverage.hpp"

#include <boost/algorithm/string/split.hpp>

#include "analysis/coverage/changed_lines.hpp"
#include "analysis/coverage/coverage_run.hpp"
#include "bot/context/git.hpp"

namespace benchline {
namespace {

std::optional<std::string> commit_to_diff_from(const Revision& revision, const Line& base) {
  if (!base.empty()) return git::resolve(base.front());
  if (!revision.base.empty()) return git::resolve(revision.base.front());
  return revision.line.size() > 1 ? git::resolve(revision.line[1]) : std::nullopt;
}

}  // namespace

void make_paths_relative(Run& run) {
  const auto root = is_coverage(run) ? git::root() : std::nullopt;
  if (!root) return;
  Coverage coverage = coverage_of(run).value();
  for (FileCoverage& file : coverage.files) {
    const std::string relative =
        std::filesystem::path(file.path).lexically_normal().lexically_relative(*root);
    if (!relative.empty() && !relative.starts_with("../")) file.path = relative;
  }
  run = {coverage_measurement(std::move(coverage))};
}

void look_up_changed_lines(Run& run, const Revision& revision, const Line& base, bool commit_is_named) {
  const auto root = is_coverage(run) ? git::root() : std::nullopt;
  const auto from = root ? commit_to_diff_from(revision, base) : std::nullopt;
  if (!from) return;
  // The options overrule any settings of the user's that would change the output.
  std::vector<std::string> diff{"-C",
                                *root,
                                "-c",
                                "core.quotePath=false",
                                "diff",
                                "--unified=0",
                                "--inter-hunk-context=0",
                                "--no-prefix",
                                "--no-color",
                                "--no-ext-diff",
                                "--no-textconv",
                                "--find-renames",
                                *from};
  std::vector<std::string> list{"-C", *root, "ls-files", "-z"};
  // Otherwise the working tree is what was measured; in a pull request's job, that is the test merge.
  if (commit_is_named && !revision.line.empty() && revision.line.front() != git::resolve("HEAD")) {
    const auto commit = git::resolve(revision.line.front());
    if (!commit) return;
    diff.push_back(*commit);
    list = {"-C", *root, "ls-tree", "-r", "-z", "--name-only", *commit};
  }
  diff.emplace_back("--");
  const auto changes = git::ask(diff);
  const auto paths = git::ask(list);
  if (!changes || !paths) return;

  std::vector<std::string> tracked;
  boost::split(tracked, *paths, [](char c) { return c == '\0'; });
  for (Measurement& measurement : run) {
    mark_changed_lines(*measurement.coverage, parse_diff(*changes), {tracked.begin(), tracked.end()});
  }
}

}  // namespace benchline
