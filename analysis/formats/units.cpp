#include "analysis/formats/units.hpp"

#include <optional>
#include <unordered_map>

#include "analysis/formats/text.hpp"

namespace benchline {
namespace {

struct Spellings {
  std::string_view words;  // In lower case.
  std::string_view name;
  double scale;
  Better better;
};

constexpr double kKibi = 1024;

constexpr Spellings kSpellings[] = {
    {"ps psec picosecond picoseconds", "ns", 1e-3, Better::lower},
    {"ns nsec nanos nanosecond nanoseconds", "ns", 1, Better::lower},
    {"us \u00B5s \u03BCs usec \u00B5sec micros microsecond microseconds", "ns", 1e3, Better::lower},
    {"ms msec millis millisecond milliseconds", "ns", 1e6, Better::lower},
    {"s sec secs second seconds", "ns", 1e9, Better::lower},
    {"min mins minute minutes", "ns", 60e9, Better::lower},
    {"hr hour hours", "ns", 3600e9, Better::lower},
    {"b byte bytes", "B", 1, Better::lower},
    {"kb kbyte kbytes kilobyte kilobytes", "B", 1e3, Better::lower},
    {"mb mbyte mbytes megabyte megabytes", "B", 1e6, Better::lower},
    {"gb gbyte gbytes gigabyte gigabytes", "B", 1e9, Better::lower},
    {"tb terabyte terabytes", "B", 1e12, Better::lower},
    {"kib", "B", kKibi, Better::lower},
    {"mib", "B", kKibi * 1024, Better::lower},
    {"gib", "B", kKibi * 1024 * 1024, Better::lower},
    {"tib", "B", kKibi * 1024 * 1024 * 1024, Better::lower},
    {"bit bits", "B", 1.0 / 8, Better::lower},
    {"kbit kbits", "B", 1e3 / 8, Better::lower},
    {"mbit mbits", "B", 1e6 / 8, Better::lower},
    {"gbit gbits", "B", 1e9 / 8, Better::lower},
    {"op ops operation operations it iter iters iteration iterations", "ops", 1, Better::unknown},
    {"kop kops", "ops", 1e3, Better::unknown},
    {"mop mops", "ops", 1e6, Better::unknown},
    {"gop gops", "ops", 1e9, Better::unknown},
    {"item items elem elems elements", "items", 1, Better::unknown},
    {"kelem", "items", 1e3, Better::unknown},
    {"melem", "items", 1e6, Better::unknown},
    {"gelem", "items", 1e9, Better::unknown},
    {"req reqs request requests", "req", 1, Better::unknown},
    {"alloc allocs allocations", "allocs", 1, Better::lower},
    {"cycle cycles", "cycles", 1, Better::lower},
    {"instruction instructions", "instructions", 1, Better::lower},
    {"error errors failures", "errors", 1, Better::lower},
    {"% percent", "%", 1, Better::unknown},
    {"hz", "ops/s", 1, Better::higher},
    {"rps", "req/s", 1, Better::higher},
    {"qps", "queries/s", 1, Better::higher},
    {"tps", "transactions/s", 1, Better::higher},
    {"fps", "frames/s", 1, Better::higher},
    {"kbps", "B/s", 1e3 / 8, Better::higher},
    {"mbps", "B/s", 1e6 / 8, Better::higher},
    {"gbps", "B/s", 1e9 / 8, Better::higher},
};

Unit simple_unit(std::string_view written) {
  static const auto known = [] {
    std::unordered_map<std::string_view, const Spellings*> table;
    for (const Spellings& spellings : kSpellings) {
      for (const std::string_view word : words_of(spellings.words)) table.emplace(word, &spellings);
    }
    return table;
  }();
  std::string word = ascii_lower(written);
  // Only in these does the case tell bits from bytes.
  if (written == "Kb" || written == "Mb" || written == "Gb") word += "it";
  const auto found = known.find(word);
  if (found == known.end()) return {std::string(written)};
  Unit unit{std::string(found->second->name), found->second->scale, found->second->better};
  if (written.ends_with("Bps")) unit.scale *= 8;
  return unit;
}

Unit rate_unit(std::string_view counted, const Unit& period) {
  Unit unit = simple_unit(counted.empty() ? "ops" : counted);
  // `MS/s` counts megasamples; `ms/s` is a share of the time, which may be good or bad.
  if (unit.name == kNanoseconds) {
    if (counted != "MS") return {fmt::format("{}/s", counted), 1e9 / period.scale};
    unit = {std::string(counted)};
  }
  // Allocations or errors per second rise with speed and with waste alike.
  const bool counts_a_cost = unit.better == Better::lower && unit.name != "B";
  return {unit.name + "/s", unit.scale * (1e9 / period.scale),
          counts_a_cost ? Better::unknown : Better::higher};
}

}  // namespace

Unit normalise_unit(std::string_view written) {
  written = trim(written);
  std::string_view divider = "/";
  if (!contains(written, divider)) divider = " per ";
  const size_t position = written.rfind(divider);
  if (position == std::string_view::npos) return simple_unit(written);

  const std::string_view above = trim(written.substr(0, position));
  const Unit below = simple_unit(trim(written.substr(position + divider.size())));
  if (below.name == kNanoseconds) return rate_unit(above, below);
  Unit unit = simple_unit(above);
  if (below.name != "ops") unit.name += "/" + below.name;
  unit.scale /= below.scale;
  // Instructions per cycle, or bytes out per byte in: a ratio of two costs is not itself a cost.
  if (below.better == Better::lower && (below.name != "B" || unit.name == "B/B"))
    unit.better = Better::unknown;
  return unit;
}

double nanoseconds_in(std::string_view unit) {
  if (unit == kNanoseconds) return 1;
  const Unit normal = normalise_unit(unit);
  if (normal.name != kNanoseconds) {
    throw InputError("\"{:.40}\" is not a unit of time; expected ns, us, ms or s", unit);
  }
  return normal.scale;
}

std::string metric_named_after(const Unit& unit) {
  if (unit.name == kNanoseconds) return std::string(kWallTime);
  if (unit.name == "B") return "bytes";
  if (unit.name == "B/s") return "bytes_per_second";
  if (unit.name == "ops/s") return "ops_per_second";
  if (unit.name == "items/s") return "items_per_second";
  // A unit that is merely called "time" is no number of nanoseconds.
  if (unit.name.empty() || unit.name == kWallTime || unit.name == kCpuTime) return "value";
  return unit.name;
}

}  // namespace benchline
