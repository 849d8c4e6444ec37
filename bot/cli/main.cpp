#include "bot/cli/commands.hpp"

namespace {

void declare_commands(benchline::CommandSpec program) {
  using namespace benchline;
  declare_show(program);
  declare_compare(program);
  declare_ab(program);
  declare_bisect(program);
  declare_submit(program);
  declare_report(program);
  declare_ci(program);
  declare_accept(program);
  declare_changes(program);
  declare_backtest(program);
  declare_import(program);
  declare_export(program);
}

}  // namespace

int main(int argc, char** argv) {
  return benchline::run_program({.name = "benchline",
                                 .summary = "Tells whether a change made any benchmark slower.",
                                 .examples = R"(
  benchline ab --base-ref main --build make -- ./bench
  benchline compare before.json after.json
  benchline submit results.json     # on the default branch
  benchline report results.json     # on your own branch

Exit status: 0 done, 1 the verdict reached --fail-on, 2 error.)",
                                 .declare = declare_commands},
                                argc, argv);
}
