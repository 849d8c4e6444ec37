#include "analysis/history/exact.hpp"

#include <algorithm>
#include <vector>

#include "analysis/history/costs.hpp"

namespace benchline::history {
namespace {

/// Instruction counts wobble by less than this; a move of this size is no move.
constexpr double kStill = 0.001;
/// A change that the next commit reverts looks like noise, so a rare one is allowed for.
constexpr size_t kRunsPerBounce = 20;
/// Noise would have bounced within this many moves.
constexpr size_t kLongRise = 10;

}  // namespace

bool looks_exact(std::span<const double> values) {
  std::vector<int> moves;
  double previous = kAbsent;
  for (const double value : values) {
    if (!present(value)) continue;
    if (present(previous)) {
      const bool still = std::abs(value - previous) <= kStill * std::abs(previous);
      moves.push_back(still ? 0 : value > previous ? 1 : -1);
    }
    previous = value;
  }
  size_t bounces = 0;
  for (size_t i = 1; i < moves.size(); ++i) bounces += moves[i] * moves[i - 1] < 0 ? 1 : 0;
  const size_t still = std::ranges::count(moves, 0);
  const bool telling = (moves.size() >= 2 && 2 * still >= moves.size()) || moves.size() >= kLongRise;
  return telling && bounces <= moves.size() / kRunsPerBounce;
}

}  // namespace benchline::history
