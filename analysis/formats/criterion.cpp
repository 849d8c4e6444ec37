// Reads what Criterion.rs prints by default.
#include <algorithm>
#include <array>
#include <utility>

#include "analysis/formats/cargo_log.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

// Where "time:   [" or "thrpt:  [" begins. The changes against Criterion's own baseline share these labels.
size_t find_estimate(std::string_view line, std::string_view label) {
  const size_t position = line.rfind(label);
  if (position == std::string_view::npos) return position;
  const std::string_view rest = line.substr(position + label.size());
  const bool is_estimate = trim(rest).starts_with('[') && !rest.starts_with(" [") && !contains(rest, "%");
  return is_estimate ? position : std::string_view::npos;
}

bool has_time_estimate(std::string_view line) {
  return find_estimate(line, "time:") != std::string_view::npos;
}

// The benchmark that a progress line such as "Benchmarking NAME: Warming up for 3.0000 s" is about.
std::optional<std::string_view> benchmark_in_progress(std::string_view line) {
  if (!consume(line, "Benchmarking ")) return std::nullopt;
  for (const std::string_view stage : {": Warming up for ", ": Collecting ", ": Analyzing"}) {
    if (const size_t end = line.rfind(stage); end != std::string_view::npos) return trim(line.substr(0, end));
  }
  return std::nullopt;
}

// Whether the line is whole, if it is one of those that Criterion prints under a result.
bool ends_like_commentary(std::string_view line) {
  constexpr std::array<std::string_view, 6> kEndings{")", "]", ".", "mild", "severe", "change:"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return line.ends_with(ending); });
}

class CriterionReader {
 public:
  void read(const TextLine& line) {
    const std::string_view text = trim(line.text);
    if (text.empty()) return;
    if (const size_t time = find_estimate(text, "time:"); time != std::string_view::npos) {
      begin_result(trim(text.substr(0, time)));
      add_estimate(text.substr(time));
    } else if (const size_t rate = find_estimate(text, "thrpt:"); rate == 0 && !measured_.empty()) {
      add_estimate(text);
    } else if (const auto name = benchmark_in_progress(text)) {
      if (*name != running_) end_benchmark();
      running_ = *name;
      in_results_ = true;
    } else if (const auto program = CargoLog::program_in(text)) {
      end_benchmark();
      log_.begin_program(*program);
    } else {
      read_other(text, line.terminated);
    }
    previous_line_ = text;
  }

  [[nodiscard]] bool is_cut_off() const { return !running_.empty() && failure_.empty(); }

  Run finish() && {
    end_benchmark();
    return std::move(log_).finish();
  }

 private:
  void read_other(std::string_view text, bool terminated) {
    if (announced_tests(text)) in_libtest_ = true;
    if (text.starts_with("test result:")) in_libtest_ = false;
    const bool is_panic = contains(text, "thread '") && contains(text, " panicked at ");
    const bool is_death = text.starts_with("error: bench failed") && !running_.empty();
    if ((is_panic || is_death) && !in_libtest_ && failure_.empty()) failure_ = text;

    if (ends_like_commentary(text)) return;
    if (!terminated && (in_results_ || contains(text, "time:  ")))
      throw InputError("the result is incomplete");
    in_results_ = in_results_ && text.starts_with("Benchmarking ");
  }

  // A name of more than 23 bytes stands on a line of its own.
  void begin_result(std::string_view name) {
    if (name.empty()) name = running_.empty() ? previous_line_ : running_;
    if (!running_.empty() && !name.ends_with(running_)) end_benchmark();
    measured_ = running_.empty() ? name : running_;
    running_ = failure_ = {};
    in_results_ = true;
  }

  // "[3.04 µs 3.05 µs 3.06 µs]": an estimate between the bounds of its confidence interval.
  void add_estimate(std::string_view text) {
    const size_t open = text.find('[');
    const auto words = words_of(text.substr(open + 1, text.find(']') - open - 1));
    if (words.size() != 6 || !contains(text, "]"))
      throw InputError("expected three values with units in brackets");
    const auto unit_at = [&](size_t at) { return normalise_unit(words[at] == "b/s" ? "bit/s" : words[at]); };
    Unit unit = unit_at(3);
    const auto value = [&](size_t at) {
      const Unit own = unit_at(at + 1);
      if (own.name != unit.name) throw InputError("its units are of different kinds");
      return number_in(words[at]) * own.scale;
    };
    const Summary result{.mean = value(2), .stddev = std::abs(value(4) - value(0)) / 2};
    unit.scale = 1;
    log_.builder().add(std::string(measured_), metric_named_after(unit), unit, result);
  }

  // A panic ends the whole program, so one that no benchmark owns is charged to the program.
  void end_benchmark() {
    if (is_cut_off()) throw InputError("the result of {} is missing above it", running_);
    if (!failure_.empty()) {
      const std::string program = log_.program().empty() ? "cargo bench" : log_.program();
      log_.builder().mark(running_.empty() ? program : std::string(running_), Status::failed,
                          std::string(failure_));
    }
    running_ = failure_ = measured_ = {};
  }

  CargoLog log_;
  std::string_view running_;   // Known only where standard error was captured too.
  std::string_view measured_;  // The benchmark of the last result.
  std::string_view failure_;
  std::string_view previous_line_;
  bool in_libtest_ = false;
  bool in_results_ = false;  // No foreign line has come since Criterion's last.
};

}  // namespace

const TextFormat kCriterion{
    .matches =
        [](std::string_view text) {
          return any_line_with(text, "time:", has_time_estimate) ||
                 any_line_with(text, ": Warming up for ", [](std::string_view line) {
                   return benchmark_in_progress(trim(line)).has_value();
                 });
        },
    .read = read_by_line<CriterionReader>,
};

}  // namespace benchline
