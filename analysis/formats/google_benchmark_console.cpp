// Reads the table that Google Benchmark prints by default.
#include <cmath>
#include <span>
#include <utility>

#include "analysis/formats/google_benchmark_context.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

using Words = std::span<const std::string_view>;

bool is_console_header(std::string_view line) {
  const auto words = words_of(line);
  return words.size() >= 4 && words[0] == "Benchmark" && words[1].starts_with("Time") &&
         words[2].starts_with("CPU") && words[3] == "Iterations";
}

bool is_time_label(std::string_view word) {
  return word == "ns" || word == "us" || word == "ms" || word == "s";
}

// Such as "1.5k", "8.4Gi/s" or "452ns". Before version 1.8.3, powers of 1024 had no "i".
std::optional<double> counter_value(std::string_view text, double thousand) {
  if (const auto plain = to_number(text)) return plain;
  for (const std::string_view unit : {"B/s", "/s", "s"}) {
    if (!text.ends_with(unit)) continue;
    text.remove_suffix(unit.size());
    break;
  }
  if (const auto plain = to_number(text)) return plain;
  if (text.ends_with('i')) {
    thousand = 1024;
    text.remove_suffix(1);
  }
  if (text.empty()) return std::nullopt;
  const auto digits = to_number(text.substr(0, text.size() - 1));
  const size_t large = std::string_view("kMGTPEZY").find(text.back() == 'K' ? 'k' : text.back());
  const size_t small = std::string_view("munpfazy").find(text.back());
  if (digits && large != std::string_view::npos) return *digits * std::pow(thousand, large + 1);
  if (digits && small != std::string_view::npos) return *digits / std::pow(thousand, small + 1);
  return std::nullopt;
}

bool add_counter(GoogleBenchmarkRow& row, std::string_view name, std::string_view text,
                 bool is_binary = false) {
  const auto value = counter_value(text, is_binary || name == "bytes_per_second" ? 1024 : 1000);
  if (!value || name.empty() || name == "real_time" || name == "cpu_time") return false;
  if (std::isfinite(*value)) row.values.push_back({std::string(name), value});
  return true;
}

class GoogleConsoleReader {
 public:
  void read(const TextLine& line) {
    const bool follows_row = std::exchange(last_was_row_, false);
    if (is_console_header(line.text)) return begin_table(line.text);
    last_was_row_ = time_column_ > 0 && read_row(line.text);
    if (last_was_row_ || log_.read_preamble(line.text)) return;
    if (time_column_ > 0 && resembles_row(line.text))
      throw InputError("expected a name, two times and a count");
    if (follows_row && !line.terminated && !trim(line.text).empty())
      throw InputError("the row is incomplete");
  }

  Run finish() && { return std::move(log_).finish(); }

 private:
  void begin_table(std::string_view header) {
    // With tabular counters, one run prints a header whenever the columns change.
    if (log_.has_preamble()) log_.begin_measurement();
    time_column_ = header.find("Time");
    times_have_labels_ = !contains(header, "Time(ns)");
    columns_.clear();
    constexpr std::string_view kLastFixed = "Iterations";
    std::string_view rest = header.substr(header.find(kLastFixed) + kLastFixed.size());
    if (trim(rest) == "UserCounters...") return;
    // A counter's name may hold spaces, but its column is at least ten wide.
    while (!trim(rest).empty()) {
      const size_t end =
          std::min(rest.find(' ', std::max<size_t>(11, rest.find_first_not_of(' '))), rest.size());
      columns_.push_back(trim(rest.substr(0, end)));
      rest.remove_prefix(end);
    }
  }

  bool read_row(std::string_view line) {
    if (read_unmeasured(line, " ERROR OCCURRED: '", Status::failed) ||
        read_unmeasured(line, " SKIPPED: '", Status::skipped)) {
      return true;
    }
    const auto words = words_of(line);
    const size_t step = times_have_labels_ ? 2 : 1;
    for (size_t at = 1; at < words.size(); ++at) {
      const std::string_view name_end = words[at - 1];
      if (!to_number(words[at])) continue;
      const bool is_time = at + 1 < words.size() && is_time_label(words[at + 1]);
      if (!is_time && (name_end.ends_with("_BigO") || name_end.ends_with("_RMS"))) return true;
      if (at + 2 * step >= words.size() || !to_number(words[at + step]) || !is_integer(words[at + 2 * step]))
        continue;
      const std::string_view label = times_have_labels_ ? words[at + 1] : kNanoseconds;
      if (label == "%") return true;  // A coefficient of variation.
      if (!is_time_label(label) || (times_have_labels_ && !is_time_label(words[at + 3]))) continue;

      GoogleBenchmarkRow row{.name = std::string(text_before(line, words[at])),
                             .time_unit = std::string(label),
                             .iterations = to_number(words[at + 2 * step])};
      const double cpu_scale = times_have_labels_ ? nanoseconds_in(words[at + 3]) / nanoseconds_in(label) : 1;
      row.values = {{"real_time", number_in(words[at])},
                    {"cpu_time", number_in(words[at + step]) * cpu_scale}};
      read_counters(row, Words(words).subspan(at + 2 * step + 1));
      log_.add(std::move(row));
      return true;
    }
    return false;
  }

  bool read_unmeasured(std::string_view line, std::string_view mark, Status status) {
    const size_t position = line.find(mark);
    if (position == std::string_view::npos || trim(line.substr(0, position)).empty()) return false;
    std::string_view message = trim(line.substr(position + mark.size()));
    if (message.ends_with('\'')) message.remove_suffix(1);
    log_.add({.name = std::string(trim(line.substr(0, position))),
              .status = status,
              .message = std::string(message)});
    return true;
  }

  // What is left over at the end is the benchmark's label.
  void read_counters(GoogleBenchmarkRow& row, Words words) const {
    for (const std::string_view column : columns_) {
      if (words.empty() || !add_counter(row, column, words.front())) {
        throw InputError("it has no number under \"{}\"", column);
      }
      words = words.subspan(1);
    }
    const char* name_start = nullptr;
    for (size_t at = 0; at < words.size(); ++at) {
      const std::string_view word = words[at];
      if (!name_start) name_start = word.data();
      // Before version 1.5, the two built-in rates had no names.
      if (const size_t equals = word.rfind('='); equals != std::string_view::npos) {
        add_counter(row, {name_start, word.data() + equals}, word.substr(equals + 1));
      } else if (word.ends_with("B/s") && name_start == word.data()) {
        add_counter(row, "bytes_per_second", word);
      } else if (word == "items/s" && at > 0 && name_start == words[at - 1].data()) {
        add_counter(row, "items_per_second", words[at - 1], true);
      } else {
        continue;
      }
      name_start = nullptr;
    }
  }

  // Tells a damaged row from what a benchmark printed between rows.
  [[nodiscard]] bool resembles_row(std::string_view line) const {
    const bool is_padded = contains(trim(line), "  ");
    if (line.starts_with("BM_") && is_padded) return true;
    const auto words = words_of(line);
    for (size_t at = 2; at < words.size(); ++at) {
      if (!is_time_label(words[at])) continue;
      const auto offset = std::abs(words[at].data() - line.data() - static_cast<ptrdiff_t>(time_column_));
      if (is_padded && offset < 12) return true;
      if (at + 3 < words.size() && is_time_label(words[at + 2]) && is_integer(words[at + 3])) return true;
    }
    return false;
  }

  GoogleBenchmarkLog log_;
  std::vector<std::string_view> columns_;
  size_t time_column_ = 0;  // Zero before the first header.
  bool times_have_labels_ = true;
  bool last_was_row_ = false;
};

}  // namespace

const TextFormat kGoogleBenchmarkConsole{
    .matches = [](std::string_view text) { return any_line_with(text, "Iterations", is_console_header); },
    .read = read_by_line<GoogleConsoleReader>,
};

}  // namespace benchline
