#include "analysis/formats/text.hpp"
#include "bot/archive/entries.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/output.hpp"
#include "bot/cli/store_options.hpp"

namespace benchline {
namespace {

int run_export(const StoreOptions& options) {
  const auto store = options.open(StoreOptions::Use::read);
  ExportPage page = store->export_entries(options.project, "");
  if (page.entries.empty()) throw NotFoundError("nothing is stored here; check --db or --server");

  print_out(archive::encode(archive::Header{}));
  for (archive::End end;; page = store->export_entries(options.project, page.next)) {
    print_out(page.entries);
    end.lines += count_line_feeds(page.entries);
    if (page.next.empty()) {
      print_out(archive::encode(end));
      return kExitDone;
    }
  }
}

}  // namespace

void declare_export(CommandSpec program) {
  CommandSpec command =
      program.command("export", "Print all that is stored, but tokens, for `import` to restore", R"(
  benchline export --db results.db > backup.jsonl
  benchline export --server https://bench.example.org | gzip > backup.jsonl.gz

Without --project, a file gives all of its projects and a server gives the token's.)");
  command.action(run_export).declare(command);
}

}  // namespace benchline
