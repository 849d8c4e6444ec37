// Turns the bytes of a result file into measurements, whatever harness wrote it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/results.hpp"

namespace benchline {

/// The bytes are empty or no result file at all, as opposed to a damaged one.
class UnknownFormatError : public InputError {
 public:
  using InputError::InputError;
};

[[nodiscard]] std::vector<const char*> format_names();

/// Recognises the format by content, unless one of `format_names()` is given. The bytes may be gzip. Logs
/// around the results are passed over, and each result document in the text becomes a measurement, with at
/// least one benchmark. All text in the result is valid UTF-8.
///
/// Throws InputError saying what is wrong and where; the caller adds the file's name.
[[nodiscard]] Run read_results(std::string_view bytes, std::string_view format = {});

/// Where different programs of a run use one name, prefixes it with each program's, so that they don't
/// pass for re-runs of one benchmark.
void separate_programs(Run& run);

}  // namespace benchline
