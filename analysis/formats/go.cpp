// Reads Go's benchmark format, as `go test -bench` prints it.
#include "analysis/formats/go.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>
#include <utility>

#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using GoWords = std::span<const std::string_view>;

bool is_go_name(std::string_view word) {
  return consume(word, "Benchmark") && (word.empty() || word[0] < 'a' || word[0] > 'z');
}

// An iteration count, then pairs of a value and a unit.
bool are_go_figures(GoWords words) {
  if (words.size() < 3 || words.size() % 2 == 0 || !is_integer(words[0])) return false;
  for (size_t at = 1; at < words.size(); at += 2) {
    if (!to_number(words[at]) || to_number(words[at + 1])) return false;
  }
  return true;
}

// The figures that end a line which the benchmark's own output has broken into.
GoWords trailing_figures(GoWords words) {
  const auto unit = std::ranges::find(words, "ns/op");
  if (unit == words.end() || unit - words.begin() < 2) return {};
  const GoWords figures(unit - 2, words.end());
  return are_go_figures(figures) ? figures : GoWords();
}

// Go ends a name with a tab, which marks it even behind output that had no line feed. Empty if there is none.
std::string_view name_before_tab(std::string_view line) {
  const size_t tab = line.find('\t', line.find("Benchmark"));
  if (tab == std::string_view::npos) return {};
  std::string_view word = words_of(line.substr(0, tab)).back();
  word.remove_prefix(std::min(word.find("Benchmark"), word.size()));
  return is_go_name(word) ? word : "";
}

// Such as "sum_test.go:12:", which begins a message of b.Log.
bool is_source_position(std::string_view word) {
  const size_t mark = word.rfind(".go:");
  return mark != std::string_view::npos && word.ends_with(':') &&
         is_integer(word.substr(mark + 4, word.size() - mark - 5));
}

// The "-8" that Go adds to a name unless GOMAXPROCS is 1.
std::string_view processor_suffix(std::string_view name) {
  const size_t dash = name.rfind('-');
  return dash != std::string_view::npos && is_integer(name.substr(dash + 1)) ? name.substr(dash) : "";
}

class GoReader {
 public:
  void read(const TextLine& line) {
    std::string_view text = trim(line.text);
    const auto words = words_of(text);
    if (words.empty() || read_log_message(line.text, words)) return;
    if (!line.terminated) check_last_line(words);

    if (is_go_name(words[0])) return read_named_line(line.text, words);
    if (result_is_due_ && contains(text, "\t") && are_go_figures(words)) return add_result(running_, words);
    if (const GoWords figures = trailing_figures(words); !figures.empty()) {
      if (const auto name = name_before_tab(text); !name.empty()) return add_result(name, figures);
      if (running_.empty()) throw InputError("it has a result but does not begin with a benchmark's name");
      return add_result(running_, figures);
    }
    if (consume(text, "pkg:")) return begin_package(trim(text));
    if (consume(text, "cpu:")) context_.cpu = trim(text);
    if (words[0] == "Unit") read_unit_metadata(words);
    read_outcome(text, words);
  }

  [[nodiscard]] bool is_cut_off() const { return !running_.empty(); }

  Run finish() && {
    end_package("");
    for (const Unmeasured& row : unmeasured_) {
      // Go leaves the suffix off a benchmark that stops in its first iteration.
      const bool lacks_suffix = is_go_name(row.name) && suffix_ && !row.name.ends_with(*suffix_);
      builder_.mark(qualified_name(row.package, fmt::format("{}{}", row.name, lacks_suffix ? *suffix_ : "")),
                    row.status, row.message);
    }
    Run run = std::move(builder_).finish_run(std::move(context_));
    for (Benchmark& benchmark : run.front().benchmarks) {
      for (Metric& metric : benchmark.metrics) {
        if (const auto found = stated_.find(metric.name); found != stated_.end())
          metric.better = found->second;
      }
    }
    return run;
  }

 private:
  struct Unmeasured {
    std::string_view package;
    std::string_view name;
    Status status;
    std::string message;
  };

  // Go indents a message, and its later lines by four more, or in old versions by a second tab.
  bool read_log_message(std::string_view line, GoWords words) {
    const auto indent = static_cast<size_t>(words[0].data() - line.data());
    if (log_indent_ > 0 && indent >= log_indent_ + (line.starts_with('\t') ? 1 : 4)) return true;
    log_indent_ = is_source_position(words[0]) ? indent : 0;
    return log_indent_ > 0;
  }

  void check_last_line(GoWords words) const {
    const std::string_view last = words.back();
    const auto is_cut_from = [&](std::string_view whole) { return whole != last && whole.starts_with(last); };
    if (!package_is_open_) return;
    if (words.size() == 1 ? is_cut_from("Benchmark")
                          : is_go_name(words[0]) && std::ranges::any_of(kStandardUnits, is_cut_from)) {
      throw InputError("the result is incomplete");
    }
  }

  void read_named_line(std::string_view text, GoWords words) {
    if (are_go_figures(words.subspan(1))) return add_result(words[0], words.subspan(1));
    if (words.size() > 3 && words[1] == "---") return read_outcome(text, words.subspan(1));
    const bool has_count = words.size() > 1 && is_integer(words[1]);
    if (const GoWords figures = trailing_figures(words); !figures.empty() && !has_count) {
      return add_result(words[0], figures);
    }
    if (words[0] == "Benchmark") return;  // Prose.
    // Go prints the name and a tab, or with -v the name alone, before it runs the benchmark.
    const bool is_announced = contains(text, "\t");
    if (contains(text, "ns/op") || (has_count && !is_announced)) {
      throw InputError("expected a name, a count, and pairs of a value and a unit");
    }
    if (!is_announced && words.size() > 1) return;
    settle_due_result(words[0]);
    running_ = words[0];
    result_is_due_ = is_announced;
    has_only_count_ = has_count && words.size() == 2;
    if (words.size() > 2 && words[1] == "panic:")
      read_outcome(text.substr(text.find("panic:")), words.subspan(1));
  }

  // Go leaves out a time of zero, which a coarse clock or ReportMetric(0, "ns/op") gives.
  void settle_due_result(std::string_view next) {
    if (!result_is_due_ || running_ == next) return;
    if (!has_only_count_) throw InputError("the result of {} is missing above it", running_);
    stop_running(Status::skipped, "Go printed no time for it");
  }

  void add_result(std::string_view name, GoWords figures) {
    settle_due_result(name);
    if (!suffix_) suffix_ = processor_suffix(name);
    if (processor_suffix(name) != *suffix_) suffix_ = "";
    package_is_open_ = true;
    running_ = name;
    if (figures[0] == "0") return stop_running(Status::failed, "it ended before its first iteration");
    const std::string benchmark = qualified_name(package_, name);
    for (size_t at = 1; at < figures.size(); at += 2) {
      const GoMetric metric = go_metric(figures[at + 1], at == 1);
      builder_.add(benchmark, metric.name, metric.unit, {.mean = number_in(figures[at])});
    }
    running_ = {};
    result_is_due_ = false;
  }

  void read_outcome(std::string_view text, GoWords words) {
    if (words.size() >= 3 && words[0] == "---" && is_go_name(words[2])) {
      if (words[1] != "FAIL:" && words[1] != "SKIP:") return;
      running_ = words[2];
      stop_running(words[1] == "FAIL:" ? Status::failed : Status::skipped, "");
    } else if (words[0] == "panic:" || text.starts_with("fatal error:") || text.starts_with("signal: ")) {
      if (!running_.empty()) stop_running(Status::failed, text);
    } else if (words[0] == "PASS" || (words[0] == "ok" && words.size() >= 3)) {
      settle_due_result("");
      end_package("");
    } else if (words[0] == "FAIL" && words.size() >= 3) {
      if (!running_.empty()) stop_running(Status::failed, "the test program died");
      end_package(words[1]);
    }
  }

  void stop_running(Status status, std::string_view message) {
    // A parent is listed as failed after its sub-benchmark, but is no benchmark itself.
    if (!parents_.contains(running_))
      unmeasured_.push_back({package_, running_, status, std::string(message)});
    if (const size_t slash = running_.rfind('/'); slash != std::string_view::npos) {
      parents_.insert(running_.substr(0, slash));
    }
    running_ = {};
    result_is_due_ = false;
  }

  void read_unit_metadata(GoWords words) {
    for (const std::string_view word : words) {
      if (word == "better=lower") stated_[go_metric(words[1], false).name] = Better::lower;
      if (word == "better=higher") stated_[go_metric(words[1], false).name] = Better::higher;
    }
  }

  void begin_package(std::string_view package) {
    if (!package_.empty()) end_package("");
    name_package(package);
    package_is_open_ = true;
  }

  // Go names the package only once a benchmark has survived its first iteration.
  void name_package(std::string_view package) {
    package_ = package;
    for (Unmeasured& row : std::span(unmeasured_).subspan(first_of_package_)) row.package = package;
  }

  void end_package(std::string_view failed_package) {
    if (!failed_package.empty()) {
      if (!package_is_open_) name_package(failed_package);
      const auto rows = std::span(unmeasured_).subspan(first_of_package_);
      if (std::ranges::find(rows, Status::failed, &Unmeasured::status) == rows.end()) {
        unmeasured_.push_back(
            {"", failed_package, Status::failed, "the package failed outside its benchmarks"});
      }
    }
    first_of_package_ = unmeasured_.size();
    package_ = running_ = {};
    parents_ = {};
    package_is_open_ = result_is_due_ = false;
  }

  static constexpr std::string_view kStandardUnits[] = {"ns/op", "MB/s", "B/op", "allocs/op"};

  MeasurementBuilder builder_;
  Context context_;
  std::unordered_map<std::string, Better> stated_;
  std::vector<Unmeasured> unmeasured_;
  std::optional<std::string_view> suffix_;  // The one that all results have; "" if they differ.

  std::string_view package_;
  bool package_is_open_ = false;
  size_t first_of_package_ = 0;  // In `unmeasured_`.
  std::unordered_set<std::string_view> parents_;
  std::string_view running_;
  bool result_is_due_ = false;
  bool has_only_count_ = false;  // Of the line that announced `running_`.
  size_t log_indent_ = 0;        // Zero outside a message of b.Log.
};

bool is_go_result(std::string_view line) {
  const auto words = words_of(line);
  if (words.size() >= 3 && words[0] == "---") return words[1] == "FAIL:" && is_go_name(words[2]);
  return is_go_name(words.front()) && (are_go_figures(GoWords(words).subspan(1)) || contains(line, " ns/op"));
}

}  // namespace

GoMetric go_metric(std::string_view unit, bool is_first) {
  Unit normal = normalise_unit(unit);
  if (unit == "ns/op" || unit == "MB/s" || (is_first && normal.name == kNanoseconds)) {
    return {metric_named_after(normal), normal};
  }
  // By convention a label goes in front of the unit proper, as in "p99-ns/op" or "text-bytes".
  if (const size_t dash = unit.rfind('-', unit.find('/')); dash != std::string_view::npos) {
    if (Unit proper = normalise_unit(unit.substr(dash + 1)); proper.better != Better::unknown) {
      normal = std::move(proper);
    }
  }
  return {counter_name(unit), normal};
}

const TextFormat kGo{
    .matches =
        [](std::string_view text) {
          return any_line_with(text, "Benchmark", is_go_result) ||
                 (contains(text, "goarch: ") && contains(text, "\nBenchmark"));
        },
    .read = read_by_line<GoReader>,
};

}  // namespace benchline
