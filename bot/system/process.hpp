// Runs a child process to its end and times it. Written on posix_spawn, since Boost.Process gives no CPU
// times.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchline {

using Seconds = std::chrono::duration<double>;

struct Command {
  std::vector<std::string> arguments;              ///< The program, looked up on the PATH, comes first.
  std::filesystem::path folder;                    ///< Empty for the current one.
  std::map<std::string, std::string> environment;  ///< Added to this process's.
  std::optional<Seconds> timeout;
  bool kill_strays =
      false;  ///< Also kill what left its process group. No other thread may start a process meanwhile.
  bool show_output = false;  ///< Pass all that it prints to standard error, in place of keeping it.
};

/// The arguments that run a command line through the shell.
[[nodiscard]] std::vector<std::string> shell(std::string command_line);

struct Outcome {
  std::string failure;  ///< Empty after exit status 0; else such as "was killed by SIGSEGV".
  bool started = true;
  bool timed_out = false;
  std::string out;
  std::string err;
  Seconds wall_time{};
  Seconds cpu_time{};  ///< With that of the children it waited for.

  [[nodiscard]] bool ok() const { return failure.empty(); }
  /// The failure, with the last line that the process wrote to standard error.
  [[nodiscard]] std::string explain() const;
};

/// The child reads no input and gets a process group of its own, all of which is killed before this returns.
/// A program that can't be started is a failed outcome. Throws Interrupted under an InterruptGuard.
[[nodiscard]] Outcome run_process(const Command& command);

}  // namespace benchline
