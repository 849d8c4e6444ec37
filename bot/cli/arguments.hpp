// Declares commands and their options. CLI11 does the work, in one source file since it is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace benchline {

inline constexpr int kExitDone = 0;
inline constexpr int kExitVerdict = 1;
inline constexpr int kExitError = 2;

class OptionSpec {
 public:
  explicit OptionSpec(CLI::Option* option) : option_(option) {}

  OptionSpec& required();
  /// The placeholder in the help, such as "FILE".
  OptionSpec& value_name(const std::string& name);
  OptionSpec& from_environment(const std::string& variable);
  /// In any letter case.
  OptionSpec& one_of(std::span<const char* const> choices);
  OptionSpec& between(double least, double most);
  OptionSpec& excludes(const std::string& other);
  OptionSpec& needs(const std::string& other);

 private:
  CLI::Option* option_;
};

/// A handle to a program or one of its commands. Variables given to it must live until the action has run.
class CommandSpec {
 public:
  CommandSpec(CLI::App* app, std::function<int()>* chosen_action)
      : app_(app), chosen_action_(chosen_action) {}

  /// `examples` ends the command's help.
  [[nodiscard]] CommandSpec command(const std::string& name, const std::string& summary,
                                    const std::string& examples);

  /// A name without dashes is positional. The variable's present value is the default.
  OptionSpec option(const std::string& name, std::string& value, const std::string& help);
  OptionSpec option(const std::string& name, std::vector<std::string>& values, const std::string& help);
  OptionSpec option(const std::string& name, int& value, const std::string& help);
  OptionSpec option(const std::string& name, double& value, const std::string& help);
  OptionSpec option(const std::string& name, std::optional<double>& value, const std::string& help);
  OptionSpec flag(const std::string& name, bool& value, const std::string& help);

  /// Makes the command's options, to be declared through the reference, and has `run` called with them if
  /// this is the innermost command chosen. It returns the exit status.
  template <typename Options>
  Options& action(int (*run)(const Options&)) {
    auto options = std::make_shared<Options>();
    set_action([options, run] { return run(*options); });
    return *options;
  }

 private:
  void set_action(std::function<int()> action);

  CLI::App* app_;
  std::function<int()>* chosen_action_;
};

struct ProgramSpec {
  std::string name;
  std::string summary;
  std::string examples;
  void (*declare)(CommandSpec program) = nullptr;
};

/// Parses the arguments and runs the chosen action. Any error becomes one message and `kExitError`.
[[nodiscard]] int run_program(const ProgramSpec& program, int argc, char** argv);

}  // namespace benchline
