// Reads the benchmark tables of Catch2's console reporter, versions 2 and 3.
#include <algorithm>
#include <utility>

#include "analysis/formats/catch2_names.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using Cells = std::vector<std::string_view>;

bool is_catch2_table_header(std::string_view line) {
  return trim(line).starts_with("benchmark name ") && contains(line, " samples ") &&
         contains(line, " iterations ");
}

bool is_rule_of(char c, std::string_view line) {
  return line.size() >= 40 && line.find_first_not_of(c) == std::string_view::npos;
}

bool is_catch2_unit(std::string_view word) {
  return word == "ns" || word == "us" || word == "ms" || word == "s" || word == "m";
}

// The duration that begins `from_end` words before the line's end, in nanoseconds.
std::optional<double> duration_at(const Cells& words, size_t from_end) {
  if (words.size() < from_end) return std::nullopt;
  const auto number = to_number(words[words.size() - from_end]);
  const std::string_view unit = words[words.size() - from_end + 1];
  if (!number || !is_catch2_unit(unit)) return std::nullopt;
  return *number * nanoseconds_in(unit == "m" ? "min" : unit);
}

bool ends_with_counts_and_time(const Cells& words) {
  const size_t count = words.size();
  return count >= 4 && duration_at(words, 2) && is_integer(words[count - 3]) && is_integer(words[count - 4]);
}

// A result takes three lines, or only the first with --benchmark-no-analysis:
//   NAME    samples    iterations    estimated run time (or the mean)
//           mean       low mean      high mean
//           std dev    low std dev   high std dev
class Catch2ConsoleReader {
 public:
  void read(const TextLine& line) {
    const std::string_view text = trim(line.text);
    if (read_structure(line.text, text)) return;
    since_rule_.push_back(line.text);
    if (in_table_) read_table_line(line.text);
  }

  [[nodiscard]] bool is_cut_off() const { return result_ || awaits_totals_; }

  Run finish() && {
    begin_program("");
    return std::move(run_);
  }

 private:
  bool read_structure(std::string_view line, std::string_view text) {
    if (is_catch2_table_header(text)) {
      end_table();
      in_table_ = true;
      has_analysis_ = !text.ends_with(" mean");
      table_width_ = line.find_last_not_of(' ') + 1;
      name_width_ = line.find(has_analysis_ ? "samples" : "     samples") - 2;
    } else if (is_rule_of('-', text)) {
      heading_ = std::exchange(since_rule_, {});
      if (!result_) name_lines_.clear();
    } else if (is_rule_of('.', text)) {
      end_table();
      scope_ = catch2_scope(heading_, text.size());
      heading_.clear();
    } else if (is_rule_of('=', text)) {
      end_table();
      awaits_totals_ = false;
    } else if (text.ends_with(" host application.") && contains(text, " is a Catch")) {
      if (is_cut_off()) throw InputError("the run of {} above it has no end", program_);
      begin_program(text.substr(0, text.find(" is a Catch")));
      awaits_totals_ = true;
    } else {
      return false;
    }
    return true;
  }

  void read_table_line(std::string_view line) {
    const Cells words = words_of(line);
    const size_t count = words.size();
    if (const size_t mark = line.find("Benchmark failed ("); mark != std::string_view::npos) {
      std::string_view message = trim(line.substr(line.find('(', mark) + 1));
      if (message.ends_with(')')) message.remove_suffix(1);
      if (!result_) name_lines_.push_back(line.substr(0, std::min(mark, line.find("  "))));
      fail(message);
    } else if (count > 0 && words.back() == "FAILED:") {
      drop_stray_lines();
      fail("its test case failed");
      in_table_ = false;
    } else if (const auto row = line.substr(0, line.find(' ', table_width_) + 1);
               !has_analysis_ && row.ends_with(' ') && ends_with_counts_and_time(words_of(row))) {
      // Without analysis the row's line feed comes late, so the test's next print lands behind it.
      begin_result(row, words_of(row));
    } else if (ends_with_counts_and_time(words)) {
      begin_result(line, words);
    } else if (duration_at(words, 6) && duration_at(words, 4) && duration_at(words, 2)) {
      if (!result_) throw InputError("these times follow no benchmark's name and counts");
      name_lines_.push_back(text_before(line, words[count - 6]));
      (result_->mean ? result_->stddev : result_->mean) = duration_at(words, 6);
      if (result_->stddev) end_result();
    } else if (count >= 4 && is_catch2_unit(words.back()) && contains(trim(line), "   ")) {
      throw InputError("expected two counts and a time, or three times");
    } else if (!result_) {
      remember_name_line(line);
    }
  }

  // All lines of a name but the last stand alone, padded to the table's width unless an editor trimmed them.
  void remember_name_line(std::string_view line) {
    if (trim(line).empty()) {
      drop_stray_lines();
    } else if (trim(line).size() <= name_width_ && !line.starts_with(' ') &&
               name_lines_.size() < kMaxNameLines) {
      name_lines_.push_back(line);
    }
  }

  void drop_stray_lines() {
    std::erase_if(name_lines_, [](std::string_view piece) { return !piece.ends_with("  "); });
  }

  void begin_result(std::string_view line, const Cells& words) {
    check_result_is_whole();
    if (line.ends_with(' ')) drop_stray_lines();
    name_lines_.push_back(text_before(line, words[words.size() - 4]));
    if (name_lines_.back().empty()) {
      throw InputError(
          "the benchmark's own output has parted it from its name; use --reporter xml --out FILE");
    }
    result_ = Summary{.count = to_number(words[words.size() - 4])};
    if (has_analysis_) return;
    result_->mean = duration_at(words, 2);
    end_result();
  }

  void end_result() {
    builder_.add(names_.next(scope_, take_name()), kWallTime, normalise_unit(kNanoseconds), *result_);
    result_.reset();
  }

  void fail(std::string_view message) {
    const std::string name = take_name();
    if (!name.empty()) builder_.mark(names_.next(scope_, name), Status::failed, std::string(message));
    result_.reset();
  }

  std::string take_name() { return unwrap_catch2_text(std::exchange(name_lines_, {}), name_width_); }

  void check_result_is_whole() const {
    if (result_) throw InputError("the result above it lacks its mean or its standard deviation");
  }

  void end_table() {
    check_result_is_whole();
    in_table_ = false;
  }

  void begin_program(std::string_view name) {
    names_ = {};
    run_.push_back(std::exchange(builder_, {}).finish({.program = std::exchange(program_, name)}));
  }

  static constexpr size_t kMaxNameLines = 128;

  Run run_;
  MeasurementBuilder builder_;
  Catch2Names names_;
  std::string program_;
  bool awaits_totals_ = false;

  Cells since_rule_;
  Cells heading_;  // The lines between the last two dashed rules.
  std::string scope_;

  bool in_table_ = false;
  bool has_analysis_ = true;
  size_t name_width_ = 0;
  size_t table_width_ = 0;
  Cells name_lines_;
  std::optional<Summary> result_;  // While its lines are being read.
};

}  // namespace

const TextFormat kCatch2Console{
    .matches =
        [](std::string_view text) { return any_line_with(text, "benchmark name ", is_catch2_table_header); },
    .read = read_by_line<Catch2ConsoleReader>,
};

}  // namespace benchline
