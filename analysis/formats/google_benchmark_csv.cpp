// Reads Google Benchmark's CSV, also after a spreadsheet has saved it.
#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/formats/google_benchmark_context.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

// The harness doubles the quotes inside a quoted cell.
std::vector<std::string> csv_cells(std::string_view record, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (size_t at = 0; at < record.size(); ++at) {
    if (quoted && record.substr(at).starts_with("\"\"")) {
      cells.back() += record[++at];
    } else if (record[at] == '"') {
      quoted = !quoted;
    } else if (record[at] == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += record[at];
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

// The separator, if the line is the header.
std::optional<char> csv_header_separator(std::string_view written) {
  if (!contains(written, "_")) return std::nullopt;
  const std::string line = ascii_lower(written);
  if (!contains(line, "real_time") || !contains(line, "cpu_time")) return std::nullopt;
  for (const char separator : {',', ';', '\t'}) {
    const auto cells = csv_cells(line, separator);
    if (std::ranges::count(cells, "name") > 0 && std::ranges::count(cells, "real_time") > 0) return separator;
  }
  return std::nullopt;
}

// The others are counters, or notes that someone added.
bool is_harness_column(std::string_view column) {
  constexpr std::string_view kColumns[] = {
      "name",           "iterations",       "real_time",        "cpu_time",
      "time_unit",      "bytes_per_second", "items_per_second", "label",
      "error_occurred", "error_message"};
  return std::ranges::find(kColumns, column) != std::end(kColumns);
}

class GoogleCsvReader {
 public:
  void read(const TextLine& line) {
    const bool follows_row = std::exchange(last_was_row_, false);
    if (record_.empty()) {
      if (const auto separator = csv_header_separator(line.text)) return begin_table(line.text, *separator);
      if (!resembles_row(line.text)) {
        if (follows_row && !line.terminated && line.text.starts_with('"'))
          throw InputError("the row is incomplete");
        log_.read_preamble(line.text);
        return;
      }
    }
    // A label or an error message can span lines.
    record_.append(line.text).push_back('\n');
    in_quotes_ ^= std::ranges::count(line.text, '"') % 2 == 1;
    if (in_quotes_) return;
    read_row(csv_cells(std::exchange(record_, {}), separator_));
    last_was_row_ = true;
  }

  [[nodiscard]] bool is_cut_off() const { return in_quotes_; }

  Run finish() && { return std::move(log_).finish(); }

 private:
  void begin_table(std::string_view header, char separator) {
    log_.begin_measurement();
    separator_ = separator;
    columns_ = csv_cells(header, separator);
    for (std::string& column : columns_) {
      if (is_harness_column(ascii_lower(column))) column = ascii_lower(column);
    }
    last_was_row_ = true;
  }

  [[nodiscard]] bool resembles_row(std::string_view line) const {
    if (columns_.empty()) return false;
    if (line.starts_with('"') && contains(line, std::string{'"', separator_})) return true;
    // Without quotes it takes more to tell a row from a log line.
    const auto cells = csv_cells(line, separator_);
    const auto has_text = [](const std::string& cell) { return !cell.empty(); };
    const auto is_figure = [](const std::string& cell) { return is_integer(cell) || cell == "ns"; };
    const auto is_true = [](const std::string& cell) { return ascii_lower(cell) == "true"; };
    if (cells.size() > 2 && cells[1].empty() && std::ranges::any_of(cells, is_true))
      return true;  // An error.
    return cells.size() > 1 && std::ranges::count_if(cells, has_text) > 1 &&
           (cells.size() >= columns_.size() || (!contains(cells[0], " ") && is_figure(cells[1])));
  }

  void read_row(std::vector<std::string> cells) {
    GoogleBenchmarkRow row;
    bool is_skip = false;
    bool has_time = false;
    for (size_t at = 0; at < std::min(cells.size(), columns_.size()); ++at) {
      const std::string_view column = columns_[at];
      std::string& cell = cells[at];
      if (cell.empty() || column.empty() || column == "label") continue;
      if (column == "name") {
        row.name = cell;
      } else if (column == "time_unit") {
        row.time_unit = cell;
      } else if (column == "error_occurred") {
        is_skip = ascii_lower(cell) == "false";
        if (!is_skip) row.status = Status::failed;
      } else if (column == "error_message") {
        row.message = cell;
      } else {
        if (separator_ != ',') std::ranges::replace(cell, ',', '.');
        if (!is_harness_column(column) && !to_number(cell)) continue;
        const double value = number_in(cell);
        has_time |= column == "real_time";
        if (column == "iterations") {
          row.iterations = value;
        } else if (std::isfinite(value)) {
          row.values.push_back({std::string(column), value});
        }
      }
    }
    if (is_skip && row.values.empty()) row.status = Status::skipped;
    // The harness leaves the counters' cells out of a row that it did not measure.
    if (cells.size() != columns_.size() &&
        (row.status == Status::measured || cells.size() > columns_.size())) {
      throw InputError("it has {} cells and the header has {}", cells.size(), columns_.size());
    }
    if (row.name.empty()) throw InputError("it has no benchmark name");
    if (row.status == Status::measured && !has_time) throw InputError("it has no real_time");
    const bool is_fit = row.name.ends_with("_BigO");
    if (!is_fit) (void)nanoseconds_in(row.time_unit);  // Checked here, where the line is known.
    log_.add(std::move(row));
  }

  GoogleBenchmarkLog log_;
  std::vector<std::string> columns_;
  std::string record_;
  char separator_ = ',';
  bool in_quotes_ = false;
  bool last_was_row_ = false;
};

}  // namespace

const TextFormat kGoogleBenchmarkCsv{
    .matches =
        [](std::string_view text) {
          return any_line_with(text, "_",
                               [](std::string_view line) { return csv_header_separator(line).has_value(); });
        },
    .read = read_by_line<GoogleCsvReader>,
};

}  // namespace benchline
