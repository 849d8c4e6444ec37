#include "analysis/history/landings.hpp"

#include <algorithm>
#include <map>

#include "analysis/history/cpu_models.hpp"
#include "analysis/history/decomposition.hpp"
#include "analysis/stats/change.hpp"

namespace benchline::history {
namespace {

/// How many values on either side of a landing show its two levels.
constexpr size_t kRunsBeside = 5;

/// The median of the present values nearest to one end of a stretch.
template <typename Iterator>
float level_from(Iterator first, Iterator last, size_t count) {
  Costs values;
  for (; first != last && values.size() < count; ++first) {
    if (present(*first)) values.push_back(*first);
  }
  return median(std::move(values));
}

float step_at(const Costs& series, size_t at, size_t runs_after) {
  return level_from(series.begin() + at, series.end(), runs_after) -
         level_from(series.rend() - at, series.rend(), kRunsBeside);
}

std::optional<size_t> first_step(const Costs& series, size_t after, double accepted) {
  const double least = std::max(accepted / 2, 3.0 * find_levels(series, kLevelScore).scatter);
  for (size_t at = after + 1; at < series.size(); ++at) {
    if (present(series[at]) && std::min(step_at(series, at, 1), step_at(series, at, kShortestLevel)) >= least)
      return at;
  }
  return std::nullopt;
}

/// Exact values may be zero, and so have no cost.
std::optional<size_t> first_exact_step(const Series& series, Better better, size_t after, double accepted) {
  double previous = kAbsent;
  for (size_t at = 0; at < series.values.size(); ++at) {
    const double value = series.values[at];
    if (!present(value)) continue;
    const double worsening =
        present(previous) ? stats::log_change(previous, value) * (better == Better::lower ? 1 : -1) : 0;
    if (at > after && worsening > accepted / 2) return at;
    previous = value;
  }
  return std::nullopt;
}

/// A cohort's series on one CPU model, as they are and without the runs' shifts.
class CohortSeries {
 public:
  explicit CohortSeries(const Cohort& cohort)
      : table_(as_if_on(cohort.source.cpu, cohort.table)), shifts_(decompose(table_, {kLevelScore}).shifts) {}

  [[nodiscard]] Costs plain(size_t b) const { return column(table_, b, Costs(table_.size())); }
  [[nodiscard]] Costs steadied(size_t b) const { return column(table_, b, shifts_); }

 private:
  std::vector<CostRow> table_;
  Costs shifts_;
};

std::optional<size_t> position_in(const auto& items, const auto& item) {
  const auto found = std::ranges::find(items, item);
  return found == items.end() ? std::nullopt : std::optional<size_t>(found - items.begin());
}

}  // namespace

std::vector<Landing> find_landings(const Record& record, const Policy& policy) {
  std::vector<Landing> landings;
  if (record.acceptances.empty()) return landings;
  std::vector<const Series*> noisy = directed_series(record, policy);
  std::map<std::pair<std::string_view, std::string_view>, const Series*> by_name;
  for (const Series* series : noisy) by_name[{series->benchmark, series->metric}] = series;
  std::erase_if(noisy, [](const Series* series) { return is_exact(*series); });
  const std::vector<Cohort> cohorts = cohorts_of(record, noisy, policy);
  std::map<const Cohort*, CohortSeries> prepared;

  const auto search = [&](const Series* series, size_t after, double accepted) {
    for (const Cohort& cohort : cohorts) {
      const auto b = position_in(cohort.series, series);
      if (!b) continue;
      const CohortSeries& all = prepared.try_emplace(&cohort, cohort).first->second;
      // A change of the whole suite shows only in the plain values.
      const auto at = first_step(all.steadied(*b), after, accepted);
      return at ? at : first_step(all.plain(*b), after, accepted);
    }
    return first_exact_step(*series, direction_of(*series, policy), after, accepted);
  };
  for (const Acceptance& acceptance : record.acceptances) {
    const auto series = by_name.find({acceptance.benchmark, acceptance.metric});
    if (series == by_name.end()) continue;
    Landing landing{&acceptance, series->second, position_in(record.commits, acceptance.commit)};
    if (const auto base = position_in(record.commits, acceptance.base_commit); base && !landing.commit) {
      landing.commit = search(landing.series, *base, acceptance.worsening);
    }
    landings.push_back(landing);
  }
  return landings;
}

void restart_baselines(Cohort& cohort, std::span<const Landing> landings) {
  std::map<size_t, std::vector<size_t>> restarts;
  for (const Landing& landing : landings) {
    const auto b = position_in(cohort.series, landing.series);
    if (b && landing.commit) restarts[*b].push_back(*landing.commit);
  }
  if (restarts.empty()) return;

  const CohortSeries all(cohort);
  for (const auto& [b, commits] : restarts) {
    Costs series = all.steadied(b);
    for (const size_t at : commits) {
      const float step = step_at(series, at, kRunsBeside);
      for (size_t run = 0; run < at && present(step); ++run) {
        series[run] += step;
        cohort.table[run].costs[b] += step;
      }
    }
  }
}

}  // namespace benchline::history
