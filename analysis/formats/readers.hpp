// The readers of other harnesses' files. Each is one source file and one entry in the table of formats.cpp.
#pragma once

#include "analysis/formats/json_text.hpp"
#include "analysis/formats/text.hpp"

namespace benchline {

extern const JsonFormat kActionCustom;
extern const JsonFormat kBencherMetricFormat;
extern const JsonFormat kBenchmarkDotNet;
extern const JsonFormat kGoogleBenchmarkJson;
extern const JsonFormat kHyperfine;
extern const JsonFormat kJmh;
extern const JsonFormat kNanobench;
extern const JsonFormat kPytestBenchmark;

extern const TextFormat kCatch2Console;
extern const TextFormat kCatch2Xml;
extern const TextFormat kCriterion;
extern const TextFormat kGo;
extern const TextFormat kGoogleBenchmarkConsole;
extern const TextFormat kGoogleBenchmarkCsv;
extern const TextFormat kLcov;
extern const TextFormat kLibtest;

}  // namespace benchline
