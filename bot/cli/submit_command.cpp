#include "bot/cli/commands.hpp"
#include "bot/cli/input.hpp"
#include "bot/cli/store_options.hpp"

namespace benchline {
namespace {

struct SubmitOptions {
  InputOptions input;
  UploadOptions upload;
};

int run_submit(const SubmitOptions& options) {
  const Upload upload = options.upload.upload_of(options.input.read());
  submit_and_say(*options.upload.store.open(StoreOptions::Use::write), upload);
  return kExitDone;
}

}  // namespace

void declare_submit(CommandSpec program) {
  CommandSpec command = program.command("submit", "Store results under their commit", R"(
  benchline submit results.json
  benchline submit gpu.json --suite gpu --server https://bench.example.org
  benchline submit results.json --db results.db --commit 9fceb02 --parent 4a202b3 --branch main)");
  auto& options = command.action(run_submit);
  options.input.declare(command).required();
  options.upload.declare(command);
}

}  // namespace benchline
