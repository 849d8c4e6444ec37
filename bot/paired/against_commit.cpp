#include "bot/paired/against_commit.hpp"

#include <algorithm>

#include "analysis/judge/judge.hpp"
#include "analysis/render/numbers.hpp"
#include "bot/context/git.hpp"
#include "bot/paired/layouts.hpp"
#include "bot/system/log.hpp"

namespace benchline {
namespace {

void build_side(const Layouts& layouts, std::string_view side) {
  say("Building the {}", side);
  if (const Outcome built = layouts.build(); !built.ok()) {
    throw InputError(
        "the build of the {} {}; it runs in a fresh worktree, without the files that git ignores", side,
        built.failure);
  }
}

/// Each flagged benchmark with its first flagged row.
std::map<std::string, Row> flagged_in(const SuiteReport& report) {
  std::map<std::string, Row> flagged;
  for (const Row& row : report.rows) {
    if (matters(row) && row.pairs > 0) flagged.emplace(row.name, row);
  }
  return flagged;
}

void replace_by_name(std::vector<Benchmark>& benchmarks, const std::vector<Benchmark>& fresh) {
  for (const Benchmark& benchmark : fresh) {
    const auto old = std::ranges::find(benchmarks, benchmark.name, &Benchmark::name);
    if (old != benchmarks.end()) *old = benchmark;
  }
}

void confirm_across_layouts(Measurement& measurement, Layouts& base, Layouts& head, PairedPlan plan) {
  const SuiteReport first = judge({.head = {measurement}}, {.policy = plan.policy});
  const auto flagged = flagged_in(first);
  if (flagged.empty()) return;
  say("Linking both sides in {} other code layouts, to confirm what is flagged", Layouts::kCount);
  if (!head.make() || !base.make()) {
    say("warning: this build can't be linked in other layouts, so a small change may come from layout alone");
    return;
  }

  for (const auto& [name, row] : flagged) plan.only.insert(name);
  plan.rows_in_all = first.rows.size() * plan.shard.count;
  plan.shard = {};
  if (plan.budget) *plan.budget /= 2;
  plan.before_pair = [&](size_t pair) {
    base.use(pair);
    head.use(pair);
  };
  const Measurement fresh = measure_pairs(plan);
  replace_by_name(measurement.benchmarks, fresh.benchmarks);
  replace_by_name(measurement.pairing->base, fresh.pairing->base);

  const auto confirmed = flagged_in(judge({.head = {measurement}}, {.policy = plan.policy}));
  for (const auto& [name, row] : flagged) {
    if (confirmed.contains(name)) continue;
    say("{} moved {} in the first layout, which the others do not confirm", name,
        format_change(row.change().value_or(0), 1));
  }
}

}  // namespace

Measurement measure_against_commit(const std::string& base_commit, const std::string& build,
                                   const Arguments& command, PairedPlan plan) {
  const Worktree base(base_commit);
  const std::string head_commit = git::require({"rev-parse", "HEAD"});
  const bool uncommitted = git::has_uncommitted_changes();
  const Worktree head(head_commit);
  head.copy_uncommitted_changes();
  Layouts base_layouts(base, build);
  Layouts head_layouts(head, build);
  if (!build.empty()) {
    build_side(head_layouts, "head");
    build_side(base_layouts, "base");
  }

  plan.base = base.command(command);
  plan.head = head.command(command);
  Measurement measurement = measure_pairs(plan);
  measurement.pairing->base_commit = base_commit;
  measurement.pairing->head_commit = head_commit;
  measurement.pairing->head_uncommitted = uncommitted;
  if (!build.empty()) confirm_across_layouts(measurement, base_layouts, head_layouts, plan);
  return measurement;
}

}  // namespace benchline
