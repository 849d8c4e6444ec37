// Reads the output of Catch2's XML reporter, versions 2 and 3.
#include <pugixml.hpp>

#include "analysis/formats/catch2_names.hpp"
#include "analysis/formats/decoding.hpp"
#include "analysis/formats/measurement_builder.hpp"
#include "analysis/formats/readers.hpp"

namespace benchline {
namespace {

constexpr int kMaxSectionDepth = 64;

// Where a report begins: at <Catch2TestRun> in version 3 and <Catch> in version 2.
size_t find_catch2_report(std::string_view text, size_t from) {
  for (size_t at = text.find("<Catch", from); at != std::string_view::npos;
       at = text.find("<Catch", at + 1)) {
    for (const std::string_view start : {"<Catch2TestRun", "<Catch name=", "<Catch>"}) {
      if (text.substr(at).starts_with(start)) return at;
    }
  }
  return std::string_view::npos;
}

// Character references can spell what is not UTF-8.
std::string xml_text(pugi::xml_node node, const char* attribute) {
  return valid_utf8(trim(node.attribute(attribute).value()));
}

class Catch2Report {
 public:
  Catch2Report(std::string_view text, size_t start) : text_(text), start_(start) {}

  Measurement read(size_t end) && {
    pugi::xml_document document;
    const auto parsed =
        document.load_buffer(text_.data() + start_, end - start_, pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      throw InputError("the Catch2 XML is damaged at line {}: {}; have Catch2 write it with --out FILE",
                       line_at(parsed.offset), parsed.description());
    }
    read_children(document.document_element(), "", 0);
    return std::move(builder_).finish({.program = xml_text(document.document_element(), "name")});
  }

 private:
  [[nodiscard]] size_t line_at(ptrdiff_t offset) const {
    return 1 + count_line_feeds(text_.substr(0, start_ + static_cast<size_t>(offset)));
  }

  void read_children(pugi::xml_node parent, const std::string& scope, int depth) {
    if (depth > kMaxSectionDepth)
      throw InputError("its sections are nested more than {} deep", kMaxSectionDepth);
    for (const pugi::xml_node child : parent.children()) {
      const std::string_view tag = child.name();
      if (tag == "Group") read_children(child, scope, depth + 1);
      if (tag == "TestCase" || tag == "Section") {
        const std::string name = xml_text(child, "name");
        read_children(child, name.empty() ? scope : qualified_name(scope, name), depth + 1);
      }
      if (tag != "BenchmarkResults") continue;
      try {
        read_benchmark(child, names_.next(scope, xml_text(child, "name")));
      } catch (const InputError& error) {
        throw InputError("the result at line {} can't be read: {}", line_at(child.offset_debug()),
                         error.what());
      }
    }
  }

  void read_benchmark(pugi::xml_node node, const std::string& name) {
    if (const pugi::xml_node failure = node.child("failed")) {
      return builder_.mark(name, Status::failed, xml_text(failure, "message"));
    }
    const pugi::xml_node mean = node.child("mean");
    if (!mean) {
      // After a crash or a failed assertion, Catch2 closes the element with the cause in it.
      if (node.child("FatalErrorCondition") || node.child("Exception") || node.child("Expression")) {
        return builder_.mark(name, Status::failed, "its test case failed");
      }
      throw InputError("{} has no mean", name);
    }
    Summary result{.mean = number_in(xml_text(mean, "value")), .count = to_number(xml_text(node, "samples"))};
    // With --benchmark-no-analysis the spread is written as zero, at a confidence of zero.
    if (const pugi::xml_node spread = node.child("standardDeviation");
        spread && xml_text(spread, "ci") != "0") {
      result.stddev = number_in(xml_text(spread, "value"));
    }
    builder_.add(name, kWallTime, normalise_unit(kNanoseconds), result);
  }

  std::string_view text_;
  size_t start_;
  MeasurementBuilder builder_;
  Catch2Names names_;
};

Run read_catch2_xml(std::string_view text) {
  Run run;
  for (size_t start = find_catch2_report(text, 0); start != std::string_view::npos;) {
    const std::string_view closing =
        text.substr(start).starts_with("<Catch2") ? "</Catch2TestRun>" : "</Catch>";
    const size_t end = text.find(closing, start);
    if (end == std::string_view::npos) refuse_cut_off(text);
    run.push_back(Catch2Report(text, start).read(end + closing.size()));
    start = find_catch2_report(text, end);
  }
  return run;
}

}  // namespace

const TextFormat kCatch2Xml{
    .matches = [](std::string_view text) { return find_catch2_report(text, 0) != std::string_view::npos; },
    .read = read_catch2_xml,
};

}  // namespace benchline
