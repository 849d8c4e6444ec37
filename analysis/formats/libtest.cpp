// Reads the output of Rust's `#[bench]`, which Criterion's `--output-format bencher` imitates.
#include <utility>

#include "analysis/formats/cargo_log.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

double grouped_number(std::string_view text) {
  std::string digits(text);
  std::erase(digits, ',');
  return to_number(digits) ? number_in(digits) : number_in(text);
}

class LibtestReader {
 public:
  void read(const TextLine& line) {
    std::string_view text = trim(line.text);
    if (const auto program = CargoLog::program_in(text)) {
      end_block();
      log_.begin_program(*program);
    } else if (const auto count = announced_tests(text)) {
      end_block();
      block_.tests_to_come = *count;
    } else if (text.starts_with("test result:")) {
      if (block_.tests_to_come > 0)
        throw InputError("{} of the tests have no line above it", block_.tests_to_come);
      end_block();
    } else if (contains(text, " ...") && consume(text, "test ")) {
      read_test(text, line);
    } else if (!running_.empty()) {
      read_outcome(text);
    } else if (contains(text, "bench:") && (contains(text, "(+/-") || contains(text, "... bench:"))) {
      if (interrupted_.empty())
        throw InputError("it has a result but does not begin with \"test\" and a name");
      running_ = interrupted_;
      read_outcome(text);
    } else if (text.starts_with("error: bench failed") && block_.tests_to_come > 0) {
      fail_program();
    } else if (!line.terminated &&
               (text.starts_with("test ") || (!text.empty() && kTest.starts_with(text)))) {
      throw InputError("the result is incomplete");
    }
  }

  [[nodiscard]] bool is_cut_off() const { return !running_.empty() || block_.tests_to_come > 0; }

  Run finish() && {
    end_block();
    return std::move(log_).finish();
  }

 private:
  static constexpr std::string_view kTest = "test";

  // One program's list of tests. Under `cargo bench` it lists its unit tests too, as ignored.
  struct Block {
    double tests_to_come = 0;
    bool has_benchmarks = false;
    bool has_passed_tests = false;
    std::vector<std::string_view> failed;
    std::vector<std::string_view> ignored;
  };

  void read_test(std::string_view text, const TextLine& line) {
    // A name from Criterion can hold the dots itself.
    size_t dots = text.rfind(" ... bench:");
    if (dots == std::string_view::npos) dots = text.find(" ...");
    if (dots == std::string_view::npos) return;
    const std::string_view outcome = trim(text.substr(dots + 4));
    // Criterion announces no list, so there only a later result shows that such a line was no log line.
    const bool is_prose = block_.tests_to_come <= 0 && line.terminated && !outcome.empty() &&
                          !contains(outcome, "bench") && !contains(outcome, "/iter") && outcome != "FAILED";
    if (is_prose && !outcome.starts_with("ignored")) {
      if (running_.empty()) interrupted_ = trim(text.substr(0, dots));
      return;
    }
    if (!running_.empty()) throw InputError("the result of {} is missing above it", running_);
    running_ = trim(text.substr(0, dots));
    --block_.tests_to_come;
    read_outcome(outcome);
  }

  // What the benchmark prints comes between its name and its outcome.
  void read_outcome(std::string_view text) {
    if (const size_t mark = text.find("bench:"); mark != std::string_view::npos && is_result(text, mark)) {
      add_result(words_of(text.substr(mark + 6)));
    } else if (text.ends_with("FAILED") || text.starts_with("error: bench failed")) {
      block_.failed.push_back(running_);
      if (text.starts_with("error")) block_.tests_to_come = 0;
    } else if (text.starts_with("ignored")) {
      block_.ignored.push_back(running_);
    } else if (text == "ok" || text.starts_with("ok <")) {
      block_.has_passed_tests = true;
    } else {
      return;
    }
    running_ = interrupted_ = {};
  }

  static bool is_result(std::string_view text, size_t mark) { return mark == 0 || contains(text, "(+/-"); }

  // "1,234.5 ns/iter (+/- 56.7) = 89 MB/s", where the spread is the range of the samples.
  void add_result(const std::vector<std::string_view>& words) {
    const bool has_rate = words.size() == 7 && words[4] == "=" && words[6].ends_with("/s");
    if ((words.size() != 4 && !has_rate) || words[2] != "(+/-" || !words[3].ends_with(')')) {
      throw InputError("expected a result like \"1,234 ns/iter (+/- 56)\"");
    }
    const std::string name(running_);
    const Unit unit = normalise_unit(words[1]);
    log_.builder().add(name, metric_named_after(unit), unit,
                       {.median = grouped_number(words[0]),
                        .stddev = grouped_number(words[3].substr(0, words[3].size() - 1))});
    if (has_rate) {
      const Unit rate = normalise_unit(words[6]);
      log_.builder().add(name, metric_named_after(rate), rate, {.median = grouped_number(words[5])});
    }
    block_.has_benchmarks = true;
  }

  void fail_program() {
    log_.builder().mark(log_.program().empty() ? "cargo bench" : log_.program(), Status::failed,
                        "the program died before its last benchmark");
    block_.tests_to_come = 0;
  }

  void end_block() {
    if (is_cut_off()) throw InputError("the list of tests above it is incomplete");
    const Block block = std::exchange(block_, {});
    if (!block.has_benchmarks && (block.has_passed_tests || block.failed.empty())) return;
    for (const auto name : block.failed) log_.builder().mark(std::string(name), Status::failed, "");
    for (const auto name : block.ignored) log_.builder().mark(std::string(name), Status::skipped, "ignored");
  }

  CargoLog log_;
  Block block_;
  std::string_view running_;
  std::string_view interrupted_;
};

}  // namespace

const TextFormat kLibtest{
    .matches =
        [](std::string_view text) {
          return contains(text, " ... bench:") || contains(text, "/iter (+/- ") ||
                 (contains(text, " ... FAILED") && contains(text, "test result: FAILED. 0 passed"));
        },
    .read = read_by_line<LibtestReader>,
};

}  // namespace benchline
