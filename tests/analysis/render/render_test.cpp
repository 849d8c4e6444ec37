#include "analysis/render/render.hpp"

#include <random>

#include <gmock/gmock.h>

#include "analysis/judge/judge.hpp"
#include "analysis/render/escape.hpp"
#include "analysis/render/numbers.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"

namespace benchline::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Report threshold_report(const Measurement& base, const Measurement& head) {
  SuiteReport suite = judge({.head = {head}, .base = {base}}, {.threshold = 0.05});
  suite.name = "cpu";
  return {{suite}};
}

Report example_report() {
  Measurement base = measurement_of({{"a.py::test_clone", 2000},
                                     {"b.py::test_clone", 5e6},
                                     {"a.py::test_get", 40},
                                     {"a.py::test_same", 1e9},
                                     {"a.py::test_load", 1e4},
                                     {"a.py::test_old", 10}});
  Measurement head = measurement_of({{"a.py::test_clone", 2500},
                                     {"b.py::test_clone", 4e6},
                                     {"a.py::test_get", 40.4},
                                     {"a.py::test_same", 1e9},
                                     {"a.py::test_new", 7}});
  head.benchmarks.push_back({"a.py::test_load", Status::failed, "no such file"});
  base.benchmarks[2].metrics.push_back({"allocs", "allocs", Better::lower, {0}});
  head.benchmarks[2].metrics.push_back({"allocs", "allocs", Better::lower, {2}});
  Report report = threshold_report(base, head);
  report.suites[0].commit = std::string(40, 'b');
  report.suites[0].base_commit = std::string(40, 'a');
  SuiteReport& without_base =
      report.suites.emplace_back(judge({.head = {measurement_of({{"copy", 1250}})}}, {}));
  without_base.name = "gpu";
  return report;
}

std::string as_github_parses(const std::string& markdown) {
  const Sandbox box;
  box.write("comment.md", markdown);
  return box.run("cmark-gfm --unsafe -e table -e strikethrough -e autolink -e tagfilter comment.md");
}

size_t occurrences(std::string_view text, std::string_view piece) {
  size_t count = 0;
  for (size_t at = text.find(piece); at != std::string_view::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

TEST(Render, MatchesTheStoredExamples) {
  EXPECT_EQ(render_markdown(example_report()), read_file(EXPECTED_FOLDER "/example.md"));
  EXPECT_EQ(render_terminal(example_report(), false), read_file(EXPECTED_FOLDER "/example.txt"));
}

TEST(Render, JsonHoldsTheWholeReport) {
  Report report = example_report();
  Row& row = report.suites[0].rows[0];
  row.name = "##[error]";
  row.interval = {0.1, 0.3};
  row.detectable = 0.03;
  row.pairs = 12;
  EXPECT_EQ(parse_report(render_json(report)), report);
  EXPECT_THAT(render_json(report), Not(HasSubstr("##[")));
}

TEST(Render, AnyNameStaysOneCellOfText) {
  std::mt19937 random(1);
  const std::vector<std::string> pieces{"|", "`", "\\", "<b>", "@x",     "#1",   "*",
                                        "_", "$", "\n", " ",   "[a](b)", "&lt;", "\xff"};
  Times times;
  for (int i = 0; i < 200; ++i) {
    std::string name;
    for (int piece = 0; piece < 6; ++piece) name += pieces[random() % pieces.size()];
    times.emplace_back(name.insert(random() % 2 * name.size(), std::to_string(i)), 1);
  }
  Measurement head = measurement_of(times);
  for (size_t i = 0; i < 100; ++i) head.benchmarks[i] = {times[i].first, Status::skipped, times[i].first};

  const std::string html = as_github_parses(render_markdown(threshold_report(measurement_of(times), head)));
  EXPECT_EQ(occurrences(html, "<td align=\"left\"><code>"), 200);
  EXPECT_EQ(occurrences(html, ">+0.00%</td>"), 100);
  EXPECT_EQ(occurrences(html, ">skipped ("), 100);
  for (const char* tag : {"<b>", "<a ", "<em>", "<strong>"}) EXPECT_THAT(html, Not(HasSubstr(tag)));
}

TEST(Render, AHugeSuiteFitsACommentWorstFirst) {
  Times base;
  Times head;
  for (int i = 0; i < 10'000; ++i) {
    base.emplace_back(fmt::format("benchmark/{}", i), 100);
    head.emplace_back(fmt::format("benchmark/{}", i), 101 + i / 100.0);
  }
  const std::string comment = render_markdown(threshold_report(measurement_of(base), measurement_of(head)));
  EXPECT_LE(comment.size(), kCommentBytes);
  EXPECT_GE(comment.size(), kCommentBytes - 1000);
  EXPECT_LE(occurrences(comment, "$`") + occurrences(comment, "{"), 1000);
  EXPECT_LT(comment.find("benchmark/9999"), comment.find("benchmark/9998"));
  EXPECT_THAT(comment, HasSubstr("least urgent benchmarks did not fit"));
}

TEST(Escape, TextIsNoCommandForALogATerminalOrASpreadsheet) {
  EXPECT_EQ(plain_line("a\n::error::b ##[group] \x1b[2J"), "a ::error::b ## [group]  [2J");
  EXPECT_EQ(plain_line("  ::add-mask::x"), "  \\::add-mask::x");
  EXPECT_EQ(plain_line("αβγδεζηθ", 5), "αβ…ηθ");
  EXPECT_EQ(csv_field("=cmd(\"a\",1)"), "\"'=cmd(\"\"a\"\",1)\"");
  EXPECT_EQ(markdown_text("ask @someone"), "`ask @someone`");
}

TEST(Numbers, AreScaledAfterRounding) {
  EXPECT_EQ(format_quantity(999.96, "ns"), "1.000 μs");
  EXPECT_EQ(format_quantity(0.25, "ns"), "0.2500 ns");
  EXPECT_EQ(format_quantity(5e12, "ns"), "5000 s");
  EXPECT_EQ(format_quantity(4096, "B"), "4096 B");
  EXPECT_EQ(format_ops(5866.9), "170.4 KOps/s");
  EXPECT_EQ(format_ops(0), "");
}

}  // namespace
}  // namespace benchline::test
