// The commands of `benchline`. Each is declared and carried out in a source file of its own.
#pragma once

#include "bot/cli/arguments.hpp"

namespace benchline {

void declare_show(CommandSpec program);
void declare_compare(CommandSpec program);
void declare_ab(CommandSpec program);
void declare_bisect(CommandSpec program);
void declare_submit(CommandSpec program);
void declare_report(CommandSpec program);
void declare_ci(CommandSpec program);
void declare_accept(CommandSpec program);
void declare_changes(CommandSpec program);
void declare_backtest(CommandSpec program);
void declare_import(CommandSpec program);
void declare_export(CommandSpec program);

}  // namespace benchline
