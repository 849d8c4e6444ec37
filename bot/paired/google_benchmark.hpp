// Steers a Google Benchmark program. Options go through the environment, which also reaches a program behind
// a script, and which a command of any other kind ignores.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bot/system/process.hpp"

namespace benchline::google_benchmark {

/// Sets `--benchmark_NAME`, and takes that flag out of the arguments, where it would win.
void set_option(Command& command, std::string_view name, std::string value);

/// The `filter` that selects these benchmarks and no others.
[[nodiscard]] std::string exact_filter(std::span<const std::string> names);

/// Whether the program said that its filter selected nothing.
[[nodiscard]] bool matched_nothing(const Outcome& outcome);

}  // namespace benchline::google_benchmark
