// Turns Ctrl-C into an exception, so that child processes and temporary worktrees are cleaned up.
#pragma once

#include <array>
#include <csignal>

namespace benchline {

/// Not a std::exception, so that code which handles a failing benchmark lets it pass.
struct Interrupted {
  int signal = 0;
};

/// While one exists, SIGINT, SIGTERM, SIGHUP and SIGPIPE make the next wait for a process throw Interrupted.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  std::array<struct sigaction, kSignals.size()> previous_{};
};

/// Becomes readable when a signal has arrived.
[[nodiscard]] int interrupt_descriptor();

/// Throws once for the signals that have arrived, so that clean-up can run processes again.
void throw_if_interrupted();

}  // namespace benchline
