// Numbers as people read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace benchline {

/// Four significant digits, in the unit that suits the size: "1.250 μs", "3.000 MB/s". Empty if absent.
[[nodiscard]] std::string format_quantity(std::optional<double> value, std::string_view unit);

/// The rate that a time per operation amounts to: "800.0 KOps/s". Empty if absent or 0.
[[nodiscard]] std::string format_ops(std::optional<double> nanoseconds);

/// A fraction as a percentage with its sign: "+5.00%".
[[nodiscard]] std::string format_change(double fraction, int decimals = 2);

/// A commit's hash cut to its usual length; other names as they are.
[[nodiscard]] std::string short_commit(std::string_view commit);

}  // namespace benchline
