#include "bot/cli/input.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>

#include "analysis/coverage/coverage_run.hpp"
#include "analysis/formats/formats.hpp"
#include "analysis/formats/text.hpp"
#include "bot/context/coverage.hpp"
#include "bot/system/files.hpp"
#include "bot/system/log.hpp"

namespace benchline {
namespace {

namespace fs = std::filesystem;

bool is_named_like_results(const fs::path& path) {
  constexpr std::array kExtensions{".json", ".xml", ".info", ".lcov"};
  const std::string extension =
      ascii_lower((path.extension() == ".gz" ? path.stem() : path).extension().string());
  return std::ranges::find(kExtensions, extension) != kExtensions.end();
}

Run read_named(std::string_view name, std::string_view bytes, std::string_view format) {
  try {
    return read_results(bytes, format);
  } catch (const UnknownFormatError& error) {
    throw UnknownFormatError("{}: {}", name, error.what());
  } catch (const InputError& error) {
    throw InputError("{}: {}", name, error.what());
  }
}

Run read_argument(const std::string& argument, const std::string& format) {
  constexpr std::string_view kStandardInput = "standard input";
  if (argument == "-") return read_named(kStandardInput, read_all(STDIN_FILENO, kStandardInput), format);
  if (std::error_code ignored; !fs::is_directory(argument, ignored)) {
    return read_named(argument, read_file(argument), format);
  }
  Run run;
  for (const fs::path& path : files_in(argument)) {
    std::ranges::move(read_found_file(path, format), std::back_inserter(run));
  }
  if (run.empty()) throw InputError("{}: the folder holds no result files", argument);
  return run;
}

}  // namespace

OptionSpec InputOptions::declare(CommandSpec& command) {
  declare_format(command);
  return command
      .option("FILE", files,
              "Result files, folders, or - for standard input; repeated benchmarks are re-runs")
      .value_name("");
}

void InputOptions::declare_format(CommandSpec& command) {
  command.option("--format", format, "Overrides recognition by content, such as go or gbench-csv")
      .one_of(format_names())
      .value_name("NAME");
}

Run InputOptions::read() const {
  Run run;
  for (const std::string& file : files) {
    for (Measurement& measurement : read_argument(file, format)) add_distinct(run, std::move(measurement));
  }
  separate_programs(run);
  if (const auto coverage = coverage_of(run)) {
    if (!is_coverage(run)) {
      throw InputError(
          "coverage and benchmarks can't share a suite; give the "
          "lcov file on its own, with --suite coverage");
    }
    run = {coverage_measurement(*coverage)};
    make_paths_relative(run);
  }
  return run;
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      paths.push_back(entry->path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

Run read_found_file(const fs::path& path, const std::string& format) {
  const std::string bytes = read_file(path);
  try {
    return read_named(path.string(), bytes, format);
  } catch (const UnknownFormatError&) {
    if (bytes.empty() || is_named_like_results(path)) throw;
    say("Passed over {}, which holds no results.", path.string());
    return {};
  }
}

}  // namespace benchline
