#include "analysis/history/exact.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/history/steps.hpp"
#include "analysis/stats/change.hpp"

namespace benchline::history {
namespace {

/// Instruction counts wobble by less than this; a move of this size is no move.
constexpr double kStill = 0.001;
/// A change that the next commit reverts looks like noise, so a rare one is allowed for.
constexpr size_t kRunsPerBounce = 20;
/// Noise would have bounced within this many moves.
constexpr size_t kLongRise = 10;

/// +1, -1 or 0.
int move_between(double from, double to) {
  return std::abs(to - from) <= kStill * std::abs(from) ? 0 : to > from ? 1 : -1;
}

}  // namespace

bool looks_exact(std::span<const double> values) {
  std::vector<int> moves;
  double previous = kAbsent;
  for (const double value : values) {
    if (!present(value)) continue;
    if (present(previous)) moves.push_back(move_between(previous, value));
    previous = value;
  }
  size_t bounces = 0;
  for (size_t i = 1; i < moves.size(); ++i) bounces += moves[i] * moves[i - 1] < 0 ? 1 : 0;
  const size_t still = std::ranges::count(moves, 0);
  const bool telling = (moves.size() >= 2 && 2 * still >= moves.size()) || moves.size() >= kLongRise;
  return telling && bounces <= moves.size() / kRunsPerBounce;
}

bool follows_machines(std::span<const double> values, std::span<const uint32_t> sources) {
  bool rose = false;
  bool fell = false;
  std::optional<size_t> previous;
  for (size_t at = 0; at < values.size(); ++at) {
    if (!present(values[at])) continue;
    const int move = previous ? move_between(values[*previous], values[at]) : 0;
    if (move != 0 && sources[*previous] == sources[at]) return false;
    rose |= move > 0;
    fell |= move < 0;
    previous = at;
  }
  return rose && fell;
}

double largest_flicker(std::span<const double> values) {
  std::vector<double> measured;
  std::ranges::copy_if(values, std::back_inserter(measured), present);
  double largest = 0;
  for (size_t at = 1; at < measured.size(); ++at) {
    const double before = measured[at - 1];
    if (move_between(before, measured[at]) == 0) continue;
    const auto next = std::span(measured).subspan(at, std::min(kShortestLevel, measured.size() - at));
    if (std::ranges::any_of(next, [&](double later) { return move_between(before, later) == 0; })) {
      largest = std::max(largest, std::abs(stats::log_change(before, measured[at])));
    }
  }
  return largest;
}

}  // namespace benchline::history
