// Reads the file of JMH's `-rf json`.
#include "analysis/formats/jmh.hpp"

#include <cmath>

#include "analysis/formats/json_values.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

void add_jmh_metric(MeasurementBuilder& builder, const std::string& benchmark, std::string_view name,
                    const Unit& unit, const json& given) {
  Metric& metric = builder.metric(benchmark, name, unit.name, unit.better);
  const size_t earlier_samples = metric.samples.size();
  for (const json& fork : value_at(given, {"rawData"})) append_numbers(metric.samples, fork, unit.scale);
  // Sampling mode lists [value, count] pairs for each iteration; the iteration's mean is one sample.
  for (const json& fork : value_at(given, {"rawDataHistogram"})) {
    for (const json& iteration : fork) {
      double sum = 0;
      double count = 0;
      for (const json& bin : iteration) {
        sum += bin.at(0).get<double>() * bin.at(1).get<double>();
        count += bin.at(1).get<double>();
      }
      if (count > 0) metric.samples.push_back(sum / count * unit.scale);
    }
  }
  if (metric.samples.size() == earlier_samples) {
    builder.add(benchmark, name, unit, {.mean = finite_number(given.at("score"))});
  }
}

void add_jmh_entry(MeasurementBuilder& builder, const json& entry) {
  const std::string name =
      jmh_name(entry.at("benchmark").get<std::string>(), value_at(entry, {"params"}),
               ascii_lower(trim(text_at(entry, {"mode"}))), number_at(entry, "threads").value_or(1));
  const json& primary = entry.at("primaryMetric");
  const Unit primary_unit = normalise_unit(primary.at("scoreUnit").get<std::string>());
  add_jmh_metric(builder, name, metric_named_after(primary_unit), primary_unit, primary);

  for (const auto& [key, secondary] : value_at(entry, {"secondaryMetrics"}).items()) {
    std::string_view label = key;
    consume(label, "·");  // Profilers' labels lost this mark in JMH 1.37.
    Unit unit = normalise_unit(text_at(secondary, {"scoreUnit"}));
    // Allocation rates and collection times rise when the code gets faster; tail percentiles are mostly
    // noise.
    if (label != "gc.alloc.rate.norm") unit.better = Better::unknown;
    add_jmh_metric(builder, name, counter_name(label), unit, secondary);
    if (unit.better == Better::unknown) continue;
    // JMH's own allocations add a fraction of a byte, which for code that allocates nothing is all there is.
    for (double& bytes : builder.metric(name, label, unit.name, unit.better).samples)
      bytes = std::round(bytes);
  }
}

Run read_jmh(std::string_view text) {
  MeasurementBuilder builder;
  for_each_entry(json::parse(text), [&](const json& entry) { add_jmh_entry(builder, entry); });
  return std::move(builder).finish_run();
}

}  // namespace

std::string jmh_name(std::string_view method, const json& parameters, std::string_view mode, double threads) {
  std::string variant(mode == "thrpt" ? "" : mode);
  if (threads != 1) variant += fmt::format("{}{} threads", variant.empty() ? "" : ", ", threads);
  const std::string arguments = parameter_list(parameters);
  return qualified_name(
      "", arguments.empty() ? std::string(method) : fmt::format("{}({})", method, arguments), variant);
}

const JsonFormat kJmh{
    .title = "JMH JSON",
    .matches =
        [](const JsonText& text) { return text.has_key("jmhVersion") || text.has_key("primaryMetric"); },
    .read = read_jmh,
};

}  // namespace benchline
