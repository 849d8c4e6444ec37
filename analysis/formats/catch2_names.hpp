// The names of Catch2's benchmarks: the same from its XML and from its console output, where they wrap.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

namespace benchline {

/// Names the benchmarks of one run of a program. Catch2 has no repetitions, so a name that comes again is
/// a generator's next value, which the output does not show: it gets its place instead, as in `fill [#2]`.
class Catch2Names {
 public:
  [[nodiscard]] std::string next(std::string_view scope, std::string_view name);

 private:
  std::unordered_map<std::string, size_t> uses_;
};

/// Joins the lines of a text that was wrapped at `width`. Catch2 breaks at spaces, which it drops, and at
/// punctuation, so there the space is a guess; the same lines always give the same text.
[[nodiscard]] std::string unwrap_catch2_text(std::span<const std::string_view> lines, size_t width);

/// `test case::section::section`, from the lines of the heading above a table.
[[nodiscard]] std::string catch2_scope(std::span<const std::string_view> heading, size_t width);

}  // namespace benchline
