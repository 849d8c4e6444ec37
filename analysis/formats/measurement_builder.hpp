// Gathers a file's rows into benchmarks, so that every reader treats repeats and failures alike.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/formats/units.hpp"
#include "analysis/results.hpp"

namespace benchline {

/// `scope::name [variant]`, less the parts that are empty. Readers qualify a name whether or not another
/// clashes with it, so that it stays the same from run to run.
[[nodiscard]] std::string qualified_name(std::string_view scope, std::string_view name,
                                         std::string_view variant = {});

/// The name of a user's own counter, changed if it is one that stands for nanoseconds.
[[nodiscard]] std::string counter_name(std::string_view written);

class MeasurementBuilder {
 public:
  /// The metric to add samples or a summary to; both it and its benchmark are made on first use.
  /// The reference holds until the next call.
  Metric& metric(const std::string& benchmark, std::string_view name, std::string_view unit, Better better);

  /// Adds one result, whose figures are in the unit that `unit` was normalised from. A lone result keeps its
  /// spread; repeated ones become samples. One without a finite mean or median adds no value.
  void add(const std::string& benchmark, std::string_view name, const Unit& unit, Summary result);

  /// Marks a benchmark as failed or skipped. A failure outweighs a skip, and both outweigh its numbers.
  void mark(const std::string& benchmark, Status status, std::string message);

  /// In order of first appearance. Drops metrics without a value, and summaries that samples make
  /// redundant; a benchmark left with nothing has failed.
  ///
  /// Throws InputError for a negative time or a number too large to hold.
  [[nodiscard]] Measurement finish(Context context) &&;

  /// As `finish`, for a file that holds one measurement.
  [[nodiscard]] Run finish_run(Context context = {}) &&;

 private:
  Benchmark& find_or_add(const std::string& name);

  std::vector<Benchmark> benchmarks_;
  std::unordered_map<std::string, size_t> positions_;
  size_t name_bytes_ = 0;
};

}  // namespace benchline
