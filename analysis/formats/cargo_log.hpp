// What libtest's and Criterion's output share: cargo's lines about which program runs.
#pragma once

#include <string>
#include <string_view>

#include "analysis/formats/measurement_builder.hpp"

namespace benchline {

/// The number of tests, if the line is libtest's "running 3 tests".
[[nodiscard]] std::optional<double> announced_tests(std::string_view line);

/// Gathers a measurement for each program that `cargo bench` ran.
class CargoLog {
 public:
  /// The program's name, if the line is cargo's "Running benches/a.rs (target/release/deps/a-0f1e2d)".
  [[nodiscard]] static std::optional<std::string_view> program_in(std::string_view line);

  void begin_program(std::string_view name);
  [[nodiscard]] const std::string& program() const { return program_; }
  [[nodiscard]] MeasurementBuilder& builder() { return builder_; }
  [[nodiscard]] Run finish() &&;

 private:
  Run run_;
  MeasurementBuilder builder_;
  std::string program_;
};

}  // namespace benchline
