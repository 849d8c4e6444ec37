#include "analysis/render/numbers.hpp"

#include <cmath>
#include <initializer_list>

#include "analysis/results.hpp"

namespace benchline {
namespace {

/// Each of `scales` is 1000 times the one before.
std::string scaled(double value, std::initializer_list<std::string_view> scales, std::string_view unit) {
  const auto* scale = scales.begin();
  for (; std::abs(value) >= 999.95 && scale + 1 != scales.end(); ++scale) value /= 1000;
  std::string text = fmt::format("{:#.4g}", value);
  if (text.find('e') == std::string::npos && std::abs(value) >= 999.95) text = fmt::format("{:.0f}", value);
  return scale->empty() && unit.empty() ? text : fmt::format("{} {}{}", text, *scale, unit);
}

}  // namespace

std::string format_quantity(std::optional<double> value, std::string_view unit) {
  if (!value) return "";
  if (unit == kNanoseconds) return scaled(*value, {"n", "μ", "m", ""}, "s");
  if (unit == "B/s" || (unit == "B" && std::abs(*value) >= 1e4))
    return scaled(*value, {"", "k", "M", "G", "T"}, unit);
  const bool whole = *value == std::round(*value) && std::abs(*value) < 1e7;
  const std::string number =
      whole ? fmt::format("{:.0f}", *value) : scaled(*value, {"", "k", "M", "G", "T"}, "");
  return unit.empty() ? number : fmt::format("{} {}", number, unit);
}

std::string format_ops(std::optional<double> nanoseconds) {
  if (!nanoseconds || !std::isfinite(1e9 / *nanoseconds)) return "";
  return scaled(1e9 / *nanoseconds, {"", "K", "M", "G"}, "Ops/s");
}

std::string format_change(double fraction, int decimals) {
  if (std::abs(fraction) >= 1e6) return fmt::format("{:+.1e}%", fraction * 100);
  return fmt::format("{:+.{}f}%", fraction * 100, decimals);
}

std::string short_commit(std::string_view commit) {
  const bool is_hash =
      commit.size() >= 40 && commit.find_first_not_of("0123456789abcdef") == std::string_view::npos;
  return std::string(is_hash ? commit.substr(0, 7) : commit);
}

}  // namespace benchline
