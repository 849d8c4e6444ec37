// Writes the same results in every format, so that one test can hold every reader to a rule.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace benchline {

struct WrittenResult {
  std::string name;
  double value = 0;
  std::string unit = "ns";  ///< `ns` or `us`. Formats with a fixed unit convert the value.
  bool failed = false;
};

struct Dialect {
  std::string format;  ///< As for --format.
  std::string (*row)(const WrittenResult&);
  std::string head;
  std::string separator;
  std::string tail;
  bool can_fail = false;
  bool repeats_are_samples = true;
  std::string name_prefix;  ///< What the reader must put in front of each name.

  [[nodiscard]] std::string write(const std::vector<WrittenResult>& results) const;
};

inline std::ostream& operator<<(std::ostream& out, const Dialect& dialect) { return out << dialect.format; }

[[nodiscard]] const std::vector<Dialect>& dialects();

}  // namespace benchline
