// The flags of the commands that look back over a branch's stored runs.
#pragma once

#include <string>
#include <vector>

#include "bot/cli/arguments.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/rule_options.hpp"
#include "bot/cli/store_options.hpp"

namespace benchline {

struct RecordOptions {
  StoreOptions store;
  RuleOptions rules;
  OutputOptions output;
  std::string suite;
  std::string branch;
  int last = kDefaultRecordRuns;

  void declare(CommandSpec& command);

  /// Of the suites that have a run on the branch. Throws NotFoundError if none has.
  [[nodiscard]] std::vector<history::Record> load() const;
};

}  // namespace benchline
