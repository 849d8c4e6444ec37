#include "bot/cli/input.hpp"

#include "analysis/formats/formats.hpp"
#include "bot/system/files.hpp"

namespace benchline {

OptionSpec InputOptions::declare(CommandSpec& command) {
  return command.option("FILE", files, "Result files; those that repeat a benchmark count as re-runs")
      .value_name("");
}

Run InputOptions::read() const {
  Run run;
  for (const std::string& file : files) {
    const std::string bytes = read_file(file);
    try {
      for (Measurement& measurement : read_results(bytes)) add_distinct(run, std::move(measurement));
    } catch (const InputError& error) {
      throw InputError("{}: {}", file, error.what());
    }
  }
  separate_programs(run);
  return run;
}

}  // namespace benchline
