// JSON for standard output. Heavy to compile: include it from source files only.
#pragma once

#include <string>

#include <boost/algorithm/string/replace.hpp>

#include "analysis/json_fields.hpp"

namespace benchline {

/// One line, which Actions can't take for a workflow command when it is printed in a job.
[[nodiscard]] inline std::string printable_json(const nlohmann::json& document) {
  std::string text = json_text(document) + '\n';
  boost::replace_all(text, "##[", "##\\u005b");
  return text;
}

}  // namespace benchline
