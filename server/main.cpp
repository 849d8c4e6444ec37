#include "bot/cli/arguments.hpp"
#include "bot/cli/output.hpp"
#include "bot/store/labels.hpp"
#include "db/projects.hpp"
#include "server/serve.hpp"

namespace benchline {
namespace {

struct ServeOptions {
  std::string database;
  std::string listen = "127.0.0.1:8080";
};

struct TokenOptions {
  std::string database;
  std::string project;
};

int run_server(const ServeOptions& options) {
  if (options.database.empty())
    throw InputError("give --db the SQLite file to serve; see `benchline-server --help`");
  server::serve(options.database, options.listen);
  return kExitDone;
}

int run_token_create(const TokenOptions& options) {
  check_label("project", options.project);
  db::Database database(options.database);
  print_out(db::create_token(database, options.project) + '\n');
  return kExitDone;
}

void declare_server(CommandSpec program) {
  CommandSpec create = program.command("token", "Manage tokens", "")
                           .command("create", "Print a new token that reads and writes one project", R"(
  benchline-server token create --db results.db --project widgets)");
  auto& token = create.action(run_token_create);
  create.option("--db", token.database, "The SQLite file").value_name("PATH").required();
  create.option("--project", token.project, "Made if it is new").value_name("NAME").required();

  auto& options = program.action(run_server);
  program.option("--db", options.database, "The SQLite file; made if there is none").value_name("PATH");
  program.option("--listen", options.listen, "Port 0 takes any free one").value_name("HOST:PORT");
}

}  // namespace
}  // namespace benchline

int main(int argc, char** argv) {
  return benchline::run_program({.name = "benchline-server",
                                 .summary = "Keeps benchmark results for many projects and jobs, over HTTP.",
                                 .examples = R"(
  benchline-server token create --db results.db --project widgets
  benchline-server --db results.db --listen 127.0.0.1:8080)",
                                 .declare = benchline::declare_server},
                                argc, argv);
}
