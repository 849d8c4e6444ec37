// Gathers a file's rows into benchmarks, so that every reader treats repeats and failures alike.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/results.hpp"

namespace benchline {

/// How many nanoseconds one `unit` is. Throws InputError if it is not a unit of time.
[[nodiscard]] double nanoseconds_in(std::string_view unit);

class MeasurementBuilder {
 public:
  /// The metric to add samples or a summary to; both it and its benchmark are made on first use.
  /// The reference holds until the next call.
  Metric& metric(const std::string& benchmark, std::string_view name, std::string_view unit, Better better);

  /// Marks a benchmark as failed or skipped. A failure outweighs a skip, and both outweigh its numbers.
  void mark(const std::string& benchmark, Status status, std::string message);

  /// In order of first appearance. Drops metrics without a value, and summaries that samples make
  /// redundant; a benchmark left with nothing has failed.
  ///
  /// Throws InputError for a negative time or a number too large to hold.
  [[nodiscard]] Measurement finish(Context context) &&;

 private:
  Benchmark& find_or_add(const std::string& name);

  std::vector<Benchmark> benchmarks_;
  std::unordered_map<std::string, size_t> positions_;
};

}  // namespace benchline
