// Reads the line coverage of an lcov tracefile. Functions and branches are passed over.
#include <algorithm>
#include <utility>

#include "analysis/coverage/coverage_run.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

uint32_t lcov_count(std::string_view text) {
  const double number = is_integer(trim(text)) ? number_in(trim(text)) : -1;
  if (number < 0 || number > INT32_MAX) throw InputError("\"{:.40}\" is not a line number or count", text);
  return static_cast<uint32_t>(number);
}

// Lines mostly come in order, so growing the last range keeps a large file small.
void add_line(std::vector<LineRange>& ranges, uint32_t line) {
  if (ranges.empty() || ranges.back().last + 1 != line) ranges.push_back({line, line});
  ranges.back().last = line;
}

bool is_cut_from_key(std::string_view text) {
  return text == "T" || text == "TN" || text == "S" || text == "SF";
}

class LcovReader {
 public:
  void read(const TextLine& line) {
    std::string_view text = trim(line.text);
    const bool follows_record = std::exchange(just_ended_, false);
    // llvm-cov ends its file without a line feed, so `cat` joins that line to the next file's first.
    if (consume(text, "end_of_record")) end_record();
    if (consume(text, "SF:")) {
      begin_record(trim(text));
    } else if (consume(text, "DA:")) {
      read_line_data(text);
    } else if (consume(text, "LF:")) {
      record().counts.lines = lcov_count(text);
    } else if (consume(text, "LH:")) {
      record().counts.hits = lcov_count(text);
    } else if (text.starts_with("TN:") || (follows_record && !line.terminated && is_cut_from_key(text))) {
      record_is_due_ = true;
    }
  }

  [[nodiscard]] bool is_cut_off() const { return record_ || (record_is_due_ && !coverage_.files.empty()); }

  Run finish() && {
    if (coverage_.files.empty()) return {};
    return {coverage_measurement(std::move(coverage_))};
  }

 private:
  FileCoverage& record() {
    if (!record_) throw InputError("no SF: line above it names a file");
    return *record_;
  }

  void begin_record(std::string_view path) {
    if (record_) throw InputError("the record of {} above it has no end_of_record", record_->path);
    if (path.empty()) throw InputError("it names no file");
    record_ = FileCoverage{.path = std::string(path)};
    std::ranges::replace(record_->path, '\\', '/');
    if (record_->path.starts_with("./")) record_->path.erase(0, 2);
    record_is_due_ = false;
  }

  // "LINE,TIMES" and perhaps a checksum. Some tools write the times as a float, and gcov's can overflow.
  void read_line_data(std::string_view text) {
    (void)record();
    const size_t comma = text.find(',');
    if (comma == std::string_view::npos) throw InputError("expected DA:LINE,COUNT");
    const std::string_view rest = text.substr(comma + 1);
    const bool was_run = number_in(trim(rest.substr(0, rest.find(',')))) > 0;
    add_line(was_run ? covered_ : missed_, lcov_count(text.substr(0, comma)));
  }

  // The totals of LF: and LH: count only where there are no lines, as in lcov itself.
  void end_record() {
    FileCoverage& file = record();
    file.covered = LineSet(std::exchange(covered_, {}));
    file.missed = LineSet(std::exchange(missed_, {}));
    if (file.covered.empty() && file.missed.empty() && file.counts.hits > file.counts.lines) {
      throw InputError("{} has more hits than lines", file.path);
    }
    coverage_.files.push_back(*std::exchange(record_, std::nullopt));
    just_ended_ = true;
    record_is_due_ = false;
  }

  Coverage coverage_;
  std::optional<FileCoverage> record_;
  std::vector<LineRange> covered_;
  std::vector<LineRange> missed_;
  bool just_ended_ = false;
  bool record_is_due_ = false;
};

}  // namespace

const TextFormat kLcov{
    .matches =
        [](std::string_view text) {
          return any_line_with(text,
                               "SF:", [](std::string_view line) { return trim(line).starts_with("SF:"); });
        },
    .read = read_by_line<LcovReader>,
};

}  // namespace benchline
