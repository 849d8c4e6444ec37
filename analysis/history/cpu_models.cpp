#include "analysis/history/cpu_models.hpp"

#include <algorithm>
#include <map>

namespace benchline::history {
namespace {

std::map<std::string_view, size_t> runs_by_cpu(CostTable table) {
  std::map<std::string_view, size_t> runs;
  for (const CostRow& row : table) ++runs[row.cpu];
  return runs;
}

/// `rows` are those of two models, in order; `wanted` tells the one from the other.
float offset_between(std::span<CostRow* const> rows, const std::vector<bool>& wanted, size_t benchmark) {
  Costs differences;
  size_t previous = rows.size();
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!present(rows[i]->costs[benchmark])) continue;
    if (previous < i && wanted[previous] != wanted[i]) {
      const float difference = rows[i]->costs[benchmark] - rows[previous]->costs[benchmark];
      differences.push_back(wanted[i] ? difference : -difference);
    }
    previous = i;
  }
  return median(std::move(differences));
}

}  // namespace

std::vector<CostRow> as_if_on(std::string_view cpu, CostTable table) {
  std::vector<CostRow> result(table.begin(), table.end());
  for (const auto& [other, runs] : runs_by_cpu(table)) {
    if (other == cpu) continue;
    std::vector<CostRow*> rows;
    std::vector<bool> wanted;
    for (CostRow& row : result) {
      if (row.cpu != cpu && row.cpu != other) continue;
      rows.push_back(&row);
      wanted.push_back(row.cpu == cpu);
    }
    for (size_t benchmark = 0; benchmark < table.front().costs.size(); ++benchmark) {
      const float offset = offset_between(rows, wanted, benchmark);
      for (size_t i = 0; i < rows.size(); ++i) {
        if (!wanted[i]) rows[i]->costs[benchmark] += offset;
      }
    }
  }
  return result;
}

std::string_view usual_cpu(CostTable table) {
  const auto runs = runs_by_cpu(table);
  const auto most = std::ranges::max_element(runs, {}, [](const auto& entry) { return entry.second; });
  return most == runs.end() ? "" : most->first;
}

}  // namespace benchline::history
