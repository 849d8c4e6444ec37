// Reads the result files named on the command line.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/results.hpp"
#include "bot/cli/arguments.hpp"

namespace benchline {

struct InputOptions {
  std::vector<std::string> files;  ///< Also folders, and `-` for standard input.
  std::string format;              ///< Empty to recognise each file by its content.

  /// Declares the positional FILE arguments, and --format.
  OptionSpec declare(CommandSpec& command);
  void declare_format(CommandSpec& command);

  /// All the files as one run; empty if there are none. Throws Error naming the first that can't be used.
  [[nodiscard]] Run read() const;
};

/// The files in and below a folder, in order of path, less hidden files and folders.
[[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

/// Reads a file that was found in a folder. Harnesses leave reports and logs there too, so one in no known
/// format is passed over with a message, unless its name says that it should be results.
[[nodiscard]] Run read_found_file(const std::filesystem::path& path, const std::string& format);

}  // namespace benchline
