#include "db/record.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <boost/algorithm/string/predicate.hpp>

#include "analysis/history/costs.hpp"
#include "analysis/stats/descriptive.hpp"
#include "db/commits.hpp"

namespace benchline::db {
namespace {

/// After this many commits in a row without a run, the suite is taken not to have existed yet.
constexpr size_t kLongestUnmeasured = 2000;
/// Bounds the memory of one record: 10,000 benchmarks in three metrics can have 600 runs.
constexpr size_t kMostValues = 20'000'000;
/// Only bounds a search.
constexpr size_t kMostFilesPerRun = 32;

std::optional<Id> first_baseline(Database& database, Id suite, Id commit) {
  return database.find(
      "SELECT min(id) FROM measurements INDEXED BY measurements_by_commit "
      "WHERE commit_id = ? AND suite_id = ? AND is_baseline",
      commit, suite);
}

/// Empty if the commit that was uploaded before descends from one of those that are `known`.
std::optional<Id> commit_uploaded_before(Database& database, Id measurement,
                                         const std::unordered_set<Id>& known) {
  const auto commit = database.find(
      "SELECT commit_id FROM measurements WHERE id < ?1 AND is_baseline AND (suite_id, branch) = "
      "(SELECT suite_id, branch FROM measurements WHERE id = ?1) ORDER BY id DESC LIMIT 1",
      measurement);
  std::optional<Id> ancestor = commit;
  for (size_t back = 0; ancestor && back < history::kWindow;
       ++back, ancestor = parent_of(database, *ancestor)) {
    if (known.contains(*ancestor)) return std::nullopt;
  }
  return commit;
}

class RecordLoader {
 public:
  RecordLoader(Database& database, Id suite, std::span<const Id> commits)
      : database_(database), suite_(suite) {
    record_.commits.resize(commits.size());
    for (size_t position = commits.size(); position-- > 0;) load_commit(commits[position], position);
  }

  history::Record take() { return std::move(record_); }

 private:
  void load_commit(Id commit, size_t position) {
    record_.commits[position] = commit_name(database_, commit);
    Query row = database_.query(
        "SELECT id, cpu, shard, build_type FROM measurements WHERE commit_id = "
        "? AND suite_id = ? AND is_baseline ORDER BY id DESC",
        commit, suite_);
    repeats_.clear();
    while (row.next()) {
      if (is_same_build(row.text(3)))
        load_values(row.integer(0), source_of({row.text(1), row.text(2)}), position);
    }
    for (auto& [index, values] : repeats_) {
      double& value = record_.series[index].values[position];
      values.push_back(value);
      value = stats::median(std::move(values));
    }
  }

  bool is_same_build(const std::string& build_type) {
    if (build_type_.empty()) build_type_ = build_type;
    return build_type.empty() || boost::iequals(build_type, build_type_);
  }

  uint32_t source_of(history::Source source) {
    const auto found = std::ranges::find(record_.sources, source);
    if (found != record_.sources.end()) return found - record_.sources.begin();
    record_.sources.push_back(std::move(source));
    return record_.sources.size() - 1;
  }

  void load_values(Id measurement, uint32_t source, size_t position) {
    Query row = database_.query(
        "SELECT series_id, value FROM results WHERE measurement_id = ? AND paired_base = 0", measurement);
    while (row.next()) {
      const size_t index = index_of(row.integer(0));
      history::Series& series = record_.series[index];
      if (!history::present(series.values[position])) {
        series.values[position] = row.real(1);
        series.sources[position] = source;
      } else if (record_.sources[series.sources[position]].cpu == record_.sources[source].cpu) {
        repeats_[index].push_back(row.real(1));
      }
    }
  }

  size_t index_of(Id series) {
    const auto [entry, added] = indices_.try_emplace(series, record_.series.size());
    if (added) {
      if (indices_.size() * record_.commits.size() > kMostValues) {
        throw InputError("{} runs of this suite hold more than {} values; ask for fewer with --last",
                         record_.commits.size(), kMostValues);
      }
      Query row = database_.query("SELECT benchmark, metric, unit, better FROM series WHERE id = ?", series);
      if (!row.next()) throw NotFoundError("there is no series {}", series);
      record_.series.push_back({row.text(0), row.text(1), row.text(2), from_name<Better>(row.text(3)),
                                std::vector<double>(record_.commits.size(), history::kAbsent),
                                std::vector<uint32_t>(record_.commits.size())});
    }
    return entry->second;
  }

  Database& database_;
  Id suite_;
  history::Record record_;
  std::string build_type_;
  std::unordered_map<Id, size_t> indices_;
  std::unordered_map<size_t, std::vector<double>> repeats_;  ///< At the commit being loaded, by series.
};

}  // namespace

std::vector<Id> measured_ancestors(Database& database, Id suite, Id commit, size_t count) {
  std::vector<Id> measured;
  std::unordered_set<Id> visited;
  std::optional<Id> earliest_upload;
  size_t unmeasured = 0;
  std::optional<Id> at = commit;
  while (at && measured.size() < count && unmeasured < kLongestUnmeasured && visited.insert(*at).second) {
    if (const auto upload = first_baseline(database, suite, *at)) {
      measured.push_back(*at);
      earliest_upload = std::min(*upload, earliest_upload.value_or(*upload));
      unmeasured = 0;
    } else {
      ++unmeasured;
    }
    at = parent_of(database, *at);
    if (!at && unmeasured > 0 && earliest_upload)
      at = commit_uploaded_before(database, *earliest_upload, visited);
  }
  std::ranges::reverse(measured);
  return measured;
}

std::vector<Id> measured_around(Database& database, Id suite, Id commit, size_t count) {
  // Children are not stored, so descendants are sought among the runs that the branch uploaded next.
  Query later = database.query(
      "SELECT commit_id FROM (SELECT id, commit_id FROM measurements WHERE id > ?1 AND "
      "is_baseline AND (suite_id, branch) = (SELECT suite_id, branch FROM measurements WHERE "
      "id = ?1) ORDER BY id LIMIT ?2) GROUP BY commit_id ORDER BY min(id)",
      first_baseline(database, suite, commit), count * kMostFilesPerRun);
  std::vector<Id> candidates;
  while (candidates.size() < count && later.next()) candidates.push_back(later.integer(0));
  for (; !candidates.empty(); candidates.pop_back()) {
    std::vector<Id> line = measured_ancestors(database, suite, candidates.back(), 2 * count + 1);
    if (std::ranges::find(line, commit) != line.end()) return line;
  }
  return measured_ancestors(database, suite, commit, count + 1);
}

std::vector<Id> measured_branch(Database& database, Id suite, std::string_view branch, size_t count) {
  const std::vector<Id> line = branch_line(database, suite, branch, false);
  std::vector<Id> measured;
  for (auto commit = line.rbegin(); commit != line.rend() && measured.size() < count; ++commit) {
    if (first_baseline(database, suite, *commit)) measured.push_back(*commit);
  }
  std::ranges::reverse(measured);
  return measured;
}

history::Record load_record(Database& database, Id suite, std::span<const Id> commits) {
  return RecordLoader(database, suite, commits).take();
}

}  // namespace benchline::db
