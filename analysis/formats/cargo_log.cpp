#include "analysis/formats/cargo_log.hpp"

#include <utility>

#include "analysis/formats/text.hpp"

namespace benchline {

std::optional<double> announced_tests(std::string_view line) {
  if (!line.starts_with("running ")) return std::nullopt;
  const auto words = words_of(line);
  if (words.size() != 3 || !is_integer(words[1]) || !words[2].starts_with("test")) return std::nullopt;
  return to_number(words[1]);
}

std::optional<std::string_view> CargoLog::program_in(std::string_view line) {
  line = trim(line);
  if (!line.starts_with("Running ") || !(contains(line, "/deps/") || contains(line, "\\deps\\"))) {
    return std::nullopt;
  }
  // What follows the last dash is a hash that changes with the compiler and the dependencies.
  const std::string_view file = without_folder(line);
  return file.substr(0, file.rfind('-'));
}

void CargoLog::begin_program(std::string_view name) {
  Measurement ended = std::exchange(builder_, {}).finish({.program = std::exchange(program_, name)});
  if (!ended.benchmarks.empty()) run_.push_back(std::move(ended));
}

Run CargoLog::finish() && {
  begin_program("");
  return std::move(run_);
}

}  // namespace benchline
