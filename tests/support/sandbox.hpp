// A temporary folder in which tests run the real programs, as a user would from a shell.
#pragma once

#include <future>
#include <map>
#include <string>

#include "analysis/report.hpp"
#include "bot/system/files.hpp"
#include "bot/system/process.hpp"

namespace benchline::test {

inline constexpr const char* kExitedWithVerdict = "exited with status 1";
inline constexpr const char* kExitedWithError = "exited with status 2";

/// Commands find the built programs on their PATH, and nothing of the machine's git settings or CI job.
class Sandbox {
 public:
  Sandbox();

  /// Where commands run.
  [[nodiscard]] std::filesystem::path path() const { return folder_.path() / "work"; }
  void write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  [[nodiscard]] Command command(const std::string& command_line) const;
  [[nodiscard]] Outcome try_run(const std::string& command_line) const;
  /// Returns standard output without its last line end. Throws if the command fails.
  std::string run(const std::string& command_line) const;
  /// Runs a `benchline` command for its JSON report.
  [[nodiscard]] Report report(const std::string& command_line) const;

  /// Commits the given files, if any, making the repository first if need be. Returns the commit.
  std::string commit(const std::map<std::string, std::string>& files = {}) const;

  std::map<std::string, std::string> environment;

 private:
  TemporaryFolder folder_;
};

/// A program that runs beside the test, and gets SIGTERM when this goes.
class Background {
 public:
  Background(const Sandbox& sandbox, const std::string& command_line);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  /// Waits until standard error has `text`, and returns the rest of that line. Throws after a minute.
  std::string wait_for(std::string_view text) const;
  /// The address of a server that was started on 127.0.0.1:0.
  [[nodiscard]] std::string url() const { return wait_for("listening on "); }

  Outcome stop(int signal);

 private:
  TemporaryFolder files_;
  std::future<Outcome> outcome_;
  int pid_ = 0;
};

}  // namespace benchline::test
