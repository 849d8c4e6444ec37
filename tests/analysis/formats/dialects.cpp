#include "dialects.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

namespace benchline {
namespace {

using Result = const WrittenResult&;

double in_ns(Result result) { return result.value * (result.unit == "us" ? 1e3 : 1); }
double in_seconds(Result result) { return in_ns(result) / 1e9; }
std::string json_name(Result result) {
  return '"' + boost::replace_all_copy(result.name, "\"", "\\\"") + '"';
}

std::string gbench_json_row(Result result) {
  return fmt::format(R"({{"name": {}, "run_type": "iteration", "real_time": {}, "time_unit": "{}"{}}})",
                     json_name(result), result.value, result.unit,
                     result.failed ? R"(, "error_occurred": true)" : "");
}

std::string gbench_csv_row(Result result) {
  return fmt::format("\"{0}\",100,{1},{1},{2},,,,{3},\n", boost::replace_all_copy(result.name, "\"", "\"\""),
                     result.value, result.unit, result.failed ? "true" : "");
}

std::string gbench_console_row(Result result) {
  if (result.failed) return fmt::format("{:20} ERROR OCCURRED: 'no disk'\n", result.name);
  return fmt::format("{0:20} {1:10} {2:4} {1:10} {2:4}       100\n", result.name, result.value, result.unit);
}

std::string pytest_row(Result result) {
  return fmt::format(R"({{"fullname": {}, "stats": {{"mean": {}, "rounds": 5}}}})", json_name(result),
                     in_seconds(result));
}

std::string go_row(Result result) {
  if (result.failed) return fmt::format("--- FAIL: Benchmark/{}\n", result.name);
  return fmt::format("Benchmark/{} \t     100\t {} {}/op\n", result.name, result.value, result.unit);
}

std::string libtest_row(Result result) {
  if (result.failed) return fmt::format("test {} ... FAILED\n", result.name);
  return fmt::format("test {} ... bench: {:11} {}/iter (+/- 1)\n", result.name, result.value, result.unit);
}

std::string criterion_row(Result result) {
  const std::string progress = fmt::format("Benchmarking {}: Warming up for 3.0000 s\n", result.name);
  if (result.failed) return progress + "thread 'main' panicked at src/lib.rs:1:1:\n";
  return progress + fmt::format("{0:23} time:   [{1} {2} {1} {2} {1} {2}]\n", result.name, result.value,
                                result.unit == "us" ? "µs" : "ns");
}

std::string catch2_xml_row(Result result) {
  return fmt::format(
      "<BenchmarkResults name=\"{}\">{}</BenchmarkResults>\n",
      boost::replace_all_copy(boost::replace_all_copy(result.name, "<", "&lt;"), "\"", "&quot;"),
      result.failed ? "<failed/>" : fmt::format("<mean value=\"{}\"/>", in_ns(result)));
}

std::string catch2_console_row(Result result) {
  if (result.failed) return fmt::format("{:36} Benchmark failed (no disk) \n", result.name);
  const std::string times =
      fmt::format("{0:37}{1:10} {2} {1:10} {2} {1:10} {2} \n", "", result.value, result.unit);
  return fmt::format("{:36}           100             1          2 ms \n{}{}\n", result.name, times, times);
}

std::string nanobench_row(Result result) {
  return fmt::format(R"j({{"name": {}, "median(elapsed)": {}}})j", json_name(result), in_seconds(result));
}

std::string jmh_row(Result result) {
  return fmt::format(
      R"({{"benchmark": {}, "mode": "avgt", "primaryMetric": {{"score": {}, "scoreUnit": "{}/op"}}}})",
      json_name(result), result.value, result.unit);
}

std::string dotnet_row(Result result) {
  return fmt::format(R"({{"FullName": {}, "Statistics": {}}})", json_name(result),
                     result.failed ? "null" : fmt::format(R"({{"Mean": {}}})", in_ns(result)));
}

std::string hyperfine_row(Result result) {
  return fmt::format(R"({{"command": {}, "times": [{}], "exit_codes": [{:d}]}})", json_name(result),
                     in_seconds(result), result.failed);
}

std::string custom_row(Result result) {
  return fmt::format(R"({{"name": {}, "unit": "{}", "value": {}}})", json_name(result), result.unit,
                     result.failed ? "NaN" : fmt::to_string(result.value));
}

std::string bmf_row(Result result) {
  return fmt::format(R"({}: {{"latency": {{"value": {}}}}})", json_name(result), in_ns(result));
}

}  // namespace

std::string Dialect::write(const std::vector<WrittenResult>& results) const {
  std::string text = head;
  for (Result result : results) text += (&result == results.data() ? "" : separator) + row(result);
  return text + tail;
}

const std::vector<Dialect>& dialects() {
  const auto rule = [](char c) { return std::string(79, c) + "\n"; };
  static const std::vector<Dialect> all{
      {"gbench-json", gbench_json_row, "{\"benchmarks\": [\n", ",\n", "]}\n", true},
      {"gbench-csv", gbench_csv_row,
       "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,"
       "error_message\n",
       "", "", true},
      {"gbench-console", gbench_console_row,
       "Benchmark                     Time             CPU   Iterations\n", "", "", true},
      {"pytest-benchmark", pytest_row, "{\"machine_info\": {}, \"benchmarks\": [\n", ",\n", "]}\n"},
      {"go", go_row, "goos: linux\npkg: shop\n", "", "PASS\n", true, true, "shop::Benchmark/"},
      {"rust-libtest", libtest_row, "", "", "", true},
      {"rust-criterion", criterion_row, "", "", "", true},
      {"catch2-xml", catch2_xml_row, "<Catch name=\"t\"><Group><TestCase name=\"case\">\n", "",
       "</TestCase></Group></Catch>\n", true, false, "case::"},
      {"catch2-console", catch2_console_row,
       "t is a Catch v2.13.10 host application.\n" + rule('-') + "case\n" + rule('-') + "t.cpp:1\n" +
           rule('.') + "benchmark name                       samples       iterations    estimated\n" +
           rule('-'),
       "", rule('='), true, false, "case::"},
      {"nanobench", nanobench_row, "{\"results\": [\n", ",\n", "]}\n"},
      {"jmh", jmh_row, "[\n", ",\n", "]\n"},
      {"benchmarkdotnet", dotnet_row, "{\"Benchmarks\": [\n", ",\n", "]}\n", true},
      {"hyperfine", hyperfine_row, "{\"results\": [\n", ",\n", "]}\n", true},
      {"gha-custom", custom_row, "[\n", ",\n", "]\n", true},
      {"bmf", bmf_row, "{\n", ",\n", "}\n"},
  };
  return all;
}

}  // namespace benchline
