// Replays a project's own record, to show how far verdicts from it can be trusted.
#pragma once

#include <string>
#include <vector>

#include "analysis/history/record.hpp"
#include "analysis/history/replay.hpp"
#include "analysis/policy.hpp"

namespace benchline::history {

/// A benchmark that can't show a worsening of this much, in log units (50%), is too noisy to trust.
inline constexpr float kTooNoisy = 0.405F;

/// Of the benchmarks that share a metric and a machine.
struct Backtest {
  std::string suite;
  std::string metric;
  std::string shard;
  size_t runs = 0;
  std::vector<std::string> benchmarks;  ///< In the order of the replay's.
  Replay replay;
};

/// Leaves out what can raise no false alarm: exact and muted series, and those with too few runs to replay.
[[nodiscard]] std::vector<Backtest> backtest(const Record& record, const Policy& policy);

}  // namespace benchline::history
