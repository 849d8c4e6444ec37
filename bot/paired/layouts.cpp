#include "bot/paired/layouts.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "analysis/render/escape.hpp"

namespace benchline {
namespace {

namespace fs = std::filesystem;

constexpr size_t kAsBuilt = Layouts::kCount;

/// Notes the output, and runs the real linker. `shuffle` is the options that move the code.
std::string linker_stand_in(const fs::path& folder, std::string_view linker, std::string_view shuffle) {
  return fmt::format(R"(#!/bin/sh
here={}
for argument; do
  [ "$previous" != -o ] || realpath -m -- "$argument" >> "$here/linked"
  previous=$argument
done
[ -z "$BENCHLINE_LAYOUT" ] || set -- {} "$@"
PATH={} exec {} "$@"
)",
                     shell_word(folder.string()), shuffle, shell_word(environment_variable("PATH")), linker);
}

/// GNU ld can't shuffle, but a script can sort the object files by one letter of their names, in a random
/// order.
std::string shuffling_script(size_t layout) {
  std::mt19937 random(layout);
  std::string letters = "abcdefghijklmnopqrstuvwxyz_";
  std::ranges::shuffle(letters, random);
  const std::string rest_of_name(std::string_view(".cpp.o").size() + random() % 3, '?');
  // Functions start at multiples of 16, so the layouts take the four places in a cache line equally often.
  std::string script = fmt::format("SECTIONS {{ .text.shuffled : ALIGN(64) {{\n. += {};\n", 16 * layout);
  for (const char letter : letters) {
    script += fmt::format("*{}{}(.text .text._Z*) . += {};\n", letter, rest_of_name, 64 * (random() % 8));
  }
  return script + "*(.text .text._Z*)\n} } INSERT AFTER .text;\n";
}

}  // namespace

Layouts::Layouts(const Worktree& tree, std::string build_command)
    : tree_(tree), build_command_(std::move(build_command)) {
  const fs::path& folder = folder_.path();
  create_directory(folder / "bin");
  write_file(folder / "linked", "");
  constexpr std::string_view kByScript = R"(-T "$here/layout.ld")";
  for (const auto& [linker, shuffle] : {std::pair("ld", kByScript),
                                        {"ld.bfd", kByScript},
                                        {"ld.mold", "--shuffle-sections=$BENCHLINE_LAYOUT"}}) {
    // A build may choose its linker by what is on the PATH.
    if (!run_process({.arguments = {linker, "--version"}}).ok()) continue;
    write_file(folder / "bin" / linker, linker_stand_in(folder, linker, shuffle));
    permissions(folder / "bin" / linker, fs::perms::owner_all);
  }
}

Command Layouts::build_command(const std::string& seed) const {
  Command command = tree_.command(shell(build_command_));
  command.environment["PATH"] = (folder_.path() / "bin").string() + ':' + environment_variable("PATH");
  command.environment["BENCHLINE_LAYOUT"] = seed;
  return command;
}

Outcome Layouts::build() const {
  Command command = build_command("");
  command.show_output = true;
  return run_process(command);
}

bool Layouts::make() {
  std::set<fs::path> outputs;
  std::istringstream lines(read_file(folder_.path() / "linked"));
  for (std::string line; std::getline(lines, line);) {
    // A configure step links many programs that are gone by now. What is outside the worktree is not ours.
    if (fs::is_regular_file(line) && tree_.contains(line)) outputs.insert(line);
  }
  // CMake's own probes stay behind, and no build makes them again.
  std::erase_if(outputs,
                [](const fs::path& file) { return file.string().find("/CMakeFiles/") != std::string::npos; });
  linked_.assign(outputs.begin(), outputs.end());
  if (linked_.empty()) return false;

  bool made = keep(kAsBuilt);
  for (size_t layout = 0; made && layout < kCount; ++layout) {
    for (const fs::path& file : linked_) remove(file);
    write_file(folder_.path() / "layout.ld", shuffling_script(layout));
    made = run_process(build_command(std::to_string(layout + 1))).ok() && keep(layout);
  }
  restore(kAsBuilt);
  return made;
}

void Layouts::use(size_t number) const { restore(number % kCount); }

fs::path Layouts::kept(size_t layout, size_t file) const {
  return folder_.path() / fmt::format("{}-{}", layout, file);
}

bool Layouts::keep(size_t layout) const {
  for (size_t file = 0; file < linked_.size(); ++file) {
    if (!exists(linked_[file])) return false;
    create_hard_link(linked_[file], kept(layout, file));
  }
  return true;
}

void Layouts::restore(size_t layout) const {
  for (size_t file = 0; file < linked_.size(); ++file) {
    remove(linked_[file]);
    create_directories(linked_[file].parent_path());
    create_hard_link(kept(layout, file), linked_[file]);
  }
}

}  // namespace benchline
