// The readers of other harnesses' files. Each is one source file and one entry in the table of formats.cpp.
#pragma once

#include "analysis/formats/json_text.hpp"

namespace benchline {

extern const JsonFormat kGoogleBenchmarkJson;
extern const JsonFormat kPytestBenchmark;

}  // namespace benchline
