#include "analysis/import/imported_names.hpp"

#include <vector>

namespace benchline {
namespace {

// What a name can have been before: "a [job]" was "a", and "a::b::c" was "b::c" or "c".
std::vector<std::string_view> shorter_names(std::string_view name) {
  std::vector<std::string_view> names;
  if (const size_t open = name.rfind(" ["); open != std::string_view::npos && name.ends_with(']')) {
    names.push_back(name.substr(0, open));
  }
  for (size_t end = name.find("::"); end != std::string_view::npos; end = name.find("::", end + 2)) {
    names.push_back(name.substr(end + 2));
  }
  return names;
}

}  // namespace

Renames complete_names(const std::set<std::string, std::less<>>& imported, const Run& run) {
  if (imported.empty()) return {};
  std::set<std::string_view> current;
  for (const Measurement& measurement : run) {
    for (const Benchmark& benchmark : measurement.benchmarks) current.insert(benchmark.name);
  }
  Renames renames;
  for (const std::string_view name : current) {
    if (imported.contains(name)) continue;
    for (const std::string_view shorter : shorter_names(name)) {
      if (!imported.contains(shorter) || current.contains(shorter)) continue;
      if (const auto [rename, added] = renames.emplace(shorter, name); !added) rename->second.clear();
      break;
    }
  }
  std::erase_if(renames, [](const auto& rename) { return rename.second.empty(); });
  return renames;
}

void shorten_names(Run& run, const Renames& renames) {
  std::map<std::string_view, std::string_view> imported_name_of;
  for (const auto& [imported, full] : renames) imported_name_of.emplace(full, imported);
  for (Measurement& measurement : run) {
    for (Benchmark& benchmark : measurement.benchmarks) {
      if (const auto found = imported_name_of.find(benchmark.name); found != imported_name_of.end())
        benchmark.name = found->second;
    }
  }
}

}  // namespace benchline
