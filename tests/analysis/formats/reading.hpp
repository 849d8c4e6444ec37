// Short ways for tests to read a file and look at the result.
#pragma once

#include <string>

#include <gmock/gmock.h>

#include "analysis/formats/formats.hpp"

namespace benchline {

inline std::vector<Benchmark> benchmarks_in(std::string_view text) {
  return read_results(text).at(0).benchmarks;
}

inline std::string refusal_of(std::string_view text) {
  try {
    (void)read_results(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace benchline
