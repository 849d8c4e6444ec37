#include "bot/paired/worktree.hpp"

#include <sstream>

#include "bot/context/git.hpp"
#include "bot/system/log.hpp"

namespace benchline {
namespace {

namespace fs = std::filesystem;

// Hooks belong to the user's own checkouts.
constexpr const char* kNoHooks = "core.hooksPath=/dev/null";

std::vector<fs::path> listed_paths(const fs::path& root, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"-C", root});
  std::istringstream names(git::require(std::move(arguments)));
  std::vector<fs::path> paths;
  for (std::string name; std::getline(names, name, '\0');) paths.emplace_back(name);
  return paths;
}

// A copy of one would go on building from the user's sources.
bool is_in_cmake_build(const fs::path& root, const fs::path& file) {
  for (fs::path folder = file.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (exists(root / folder / "CMakeCache.txt")) return true;
  }
  return file == "CMakeCache.txt";
}

void mirror(const fs::path& from, const fs::path& to) {
  const fs::file_status source = symlink_status(from);
  if (is_directory(source)) return;  // A submodule; it is measured as committed.
  remove_all(to);
  if (!exists(source)) return;
  create_directories(to.parent_path());
  copy(from, to, fs::copy_options::copy_symlinks);
}

}  // namespace

Worktree::Worktree(const std::string& commit) : subfolder_(git::require({"rev-parse", "--show-prefix"})) {
  try {
    git::require({"-c", kNoHooks, "worktree", "add", "--quiet", "--detach", "--no-checkout", top(), commit});
    check_out(commit);
  } catch (...) {
    remove();
    throw;
  }
}

Worktree::~Worktree() { remove(); }

void Worktree::remove() const noexcept {
  // Twice, since a second Ctrl-C may cut the first short.
  for (int attempt = 0; attempt < 2; ++attempt) {
    try {
      (void)git::ask({"worktree", "remove", "--force", "--force", top()});
      return;
    } catch (...) {
      continue;
    }
  }
}

void Worktree::check_out(const std::string& commit) const {
  git::require({"-C", top(), "-c", kNoHooks, "checkout", "--quiet", "--force", "--detach", commit});
  if (exists(top() / ".gitmodules"))
    git::require({"-C", top(), "submodule", "update", "--init", "--recursive"});
}

void Worktree::copy_uncommitted_changes() const {
  const fs::path root = git::root().value();
  for (const fs::path& file : listed_paths(root, {"diff", "--name-only", "--no-renames", "-z", "HEAD"})) {
    if (is_directory(symlink_status(root / file)) && exists(root / file / ".git")) {
      say("warning: the submodule {} is measured as committed, without its changes", file.string());
    }
    mirror(root / file, top() / file);
  }
  for (const fs::path& file : listed_paths(root, {"ls-files", "--others", "--exclude-standard", "-z"})) {
    if (is_in_cmake_build(root, file)) continue;
    mirror(root / file, top() / file);
    // It may be an old build product, which must not look newer than its sources.
    if (is_regular_file(symlink_status(top() / file)))
      last_write_time(top() / file, last_write_time(root / file));
  }
}

bool Worktree::contains(const fs::path& real_path) const {
  return real_path.string().starts_with(canonical(top()).string() + '/');
}

Outcome Worktree::build(const std::string& command_line) const {
  Command building = command(shell(command_line));
  building.show_output = true;
  return run_process(building);
}

Command Worktree::command(std::vector<std::string> arguments) const {
  const fs::path folder = subfolder_.empty() ? top() : (top() / subfolder_).parent_path();
  return {.arguments = std::move(arguments), .folder = folder, .environment = {{"PWD", folder}}};
}

void refuse_checkout_path(const std::string& command_line) {
  const std::string root = git::root().value_or("/");
  if (root != "/" && (' ' + command_line + '/').find(root + '/') != std::string::npos) {
    throw InputError(
        "`{}` names this checkout by its full path, so both sides would use it; write it relative",
        command_line);
  }
}

}  // namespace benchline
