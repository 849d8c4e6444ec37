#include "bot/cli/record_options.hpp"

namespace benchline {

void RecordOptions::declare(CommandSpec& command) {
  command.option("--suite", suite, "Only this suite").value_name("NAME");
  command.option("--branch", branch, "If not the default branch").value_name("NAME");
  command.option("--last", last, "How many runs to look back over")
      .value_name("RUNS")
      .between(1, kMostRecordRuns);
  store.declare(command);
  rules.declare_policy(command);
  output.declare_format(command);
}

std::vector<history::Record> RecordOptions::load() const {
  auto records = store.open(StoreOptions::Use::read)
                     ->records({store.project_name(), suite, branch, static_cast<size_t>(last)});
  std::erase_if(records, [](const history::Record& record) { return record.commits.empty(); });
  if (records.empty()) {
    throw NotFoundError("no run of {} is stored, apart from pull requests'",
                        branch.empty() ? "the default branch" : "branch \"" + branch + '"');
  }
  return records;
}

}  // namespace benchline
