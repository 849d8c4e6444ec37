// Reads BenchmarkDotNet's JSON exports, brief or full.
#include "analysis/formats/json_values.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using nlohmann::json;

// The job is only found in DisplayInfo: "Type.Title: Job(Setting=1) [Parameter=2]".
std::string dotnet_job(const json& entry) {
  const std::string display = text_at(entry, {"DisplayInfo"});
  std::string_view job = display;
  consume(job, fmt::format("{}.{}", text_at(entry, {"Type"}), text_at(entry, {"MethodTitle"})));
  const size_t colon = job.find(": ");
  if (colon == std::string_view::npos) return "";
  job.remove_prefix(colon + 2);
  job = job.substr(0, job.find(" ["));
  if (job == "DefaultJob") return "";

  // An unnamed job gets an identifier like "Job-QXZPTD" that can differ from run to run.
  constexpr size_t kGeneratedIdLength = 10;
  if (job.starts_with("Job-") &&
      job.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 4) >= kGeneratedIdLength &&
      job.substr(0, job.find('(')).size() == kGeneratedIdLength) {
    job.remove_prefix(kGeneratedIdLength);
    if (job.ends_with(')') && consume(job, "(")) job.remove_suffix(1);
  }
  return std::string(job);
}

// Exports older than version 0.11 have no FullName.
std::string dotnet_method(const json& entry) {
  std::string name = text_at(entry, {"FullName"});
  if (!name.empty()) return name;
  for (const char* scope : {"Namespace", "Type"}) {
    if (const std::string part = text_at(entry, {scope}); !part.empty()) name += part + ".";
  }
  name += entry.at("Method").get<std::string>();
  const std::string parameters = text_at(entry, {"Parameters"});
  return parameters.empty() ? name : fmt::format("{}({})", name, parameters);
}

// FullName cuts an array short after five elements and gives an object as its ToString(), so different
// arguments can look alike. Parameters has an array's length; past that, only the place tells them apart.
std::string dotnet_name(const json& entry, std::unordered_map<std::string, size_t>& uses) {
  const std::string method = dotnet_method(entry);
  const std::string parameters = text_at(entry, {"Parameters"});
  std::string variant = dotnet_job(entry);
  if (parameters.empty()) return qualified_name("", method, variant);
  const auto append = [&](const std::string& part) { variant += (variant.empty() ? "" : ", ") + part; };
  if (contains(method, ", ...]")) append(parameters);
  if (const size_t use = ++uses[qualified_name("", method, variant)]; use > 1)
    append(fmt::format("#{}", use));
  return qualified_name("", method, variant);
}

void add_dotnet_entry(MeasurementBuilder& builder, const std::string& name, const json& entry) {
  const json& statistics = entry.at("Statistics");
  if (statistics.is_null())
    return builder.mark(name, Status::failed, "BenchmarkDotNet has no statistics for it");

  if (const json& values = value_at(statistics, {"OriginalValues"}); !values.empty()) {
    append_numbers(builder.metric(name, kWallTime, kNanoseconds, Better::lower).samples, values);
  } else {
    builder.add(name, kWallTime, normalise_unit(kNanoseconds),
                {.mean = number_at(statistics, "Mean"),
                 .median = number_at(statistics, "Median"),
                 .min = number_at(statistics, "Min"),
                 .max = number_at(statistics, "Max"),
                 .stddev = number_at(statistics, "StandardDeviation"),
                 .count = number_at(statistics, "N")});
  }

  // Without the memory diagnoser, old versions write zeroes for everything.
  const json& memory = value_at(entry, {"Memory"});
  if (number_at(memory, "TotalOperations") != 0) {
    builder.add(name, "allocated", normalise_unit("B"),
                {.mean = number_at(memory, "BytesAllocatedPerOperation")});
  }
  for (const json& diagnosed : value_at(entry, {"Metrics"})) {
    const std::string id = text_at(diagnosed, {"Descriptor", "Id"});
    if (id.empty() || id == "Allocated Memory") continue;
    builder.add(name, counter_name(id), {}, {.mean = number_at(diagnosed, "Value")});
  }
}

Run read_benchmark_dotnet(std::string_view text) {
  const json document = json::parse(text);
  MeasurementBuilder builder;
  std::unordered_map<std::string, size_t> uses;
  for_each_entry(document.at("Benchmarks"),
                 [&](const json& entry) { add_dotnet_entry(builder, dotnet_name(entry, uses), entry); });

  const json& host = value_at(document, {"HostEnvironmentInfo"});
  Context context{.cpu = text_at(host, {"ProcessorName"}),
                  .build_type = ascii_lower(text_at(host, {"Configuration"}))};
  if (context.cpu.empty()) context.cpu = text_at(host, {"ProcessorName", "Value"});
  return std::move(builder).finish_run(std::move(context));
}

}  // namespace

const JsonFormat kBenchmarkDotNet{
    .title = "BenchmarkDotNet JSON",
    .matches =
        [](const JsonText& text) {
          return text.has_key("HostEnvironmentInfo") ||
                 (text.has_key("Benchmarks") && text.has_key("Statistics"));
        },
    .read = read_benchmark_dotnet,
};

}  // namespace benchline
