#include "bot/paired/google_benchmark.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/case_conv.hpp>

namespace benchline::google_benchmark {

void set_option(Command& command, std::string_view name, std::string value) {
  const std::string flag = fmt::format("--benchmark_{}", name);
  std::erase_if(command.arguments, [&](const std::string& argument) {
    return argument == flag || argument.starts_with(flag + '=');
  });
  command.environment[boost::to_upper_copy(flag.substr(2))] = std::move(value);
}

std::string exact_filter(std::span<const std::string> names) {
  std::string filter;
  for (const std::string& name : names) {
    filter += filter.empty() ? "^" : "|^";
    for (const char c : name) {
      // Exactly the special characters of POSIX's extended syntax: escaping any other is an error.
      if (std::string_view(".[\\()*+?{|^$").find(c) != std::string_view::npos) filter += '\\';
      filter += c;
    }
    filter += '$';
  }
  return filter;
}

bool matched_nothing(const Outcome& outcome) {
  return outcome.err.find("Failed to match any benchmarks") != std::string::npos;
}

}  // namespace benchline::google_benchmark
