#include "bot/system/interrupt.hpp"

#include <sys/eventfd.h>

#include <cerrno>

#include "bot/system/files.hpp"

namespace benchline {
namespace {

volatile std::sig_atomic_t last_signal = 0;

void note_signal(int signal) {
  const int saved = errno;
  last_signal = signal;
  ::eventfd_write(interrupt_descriptor(), 1);
  errno = saved;
}

}  // namespace

int interrupt_descriptor() {
  static const Descriptor events(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "can't watch for signals");
  return events.get();
}

InterruptGuard::InterruptGuard() {
  (void)interrupt_descriptor();  // Made here, since a signal handler may not.
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) {
    ::sigaction(kSignals[i], &action, &previous_[i]);
    // Under nohup a hang-up is meant to be ignored.
    if (kSignals[i] == SIGHUP && previous_[i].sa_handler == SIG_IGN)
      ::sigaction(SIGHUP, &previous_[i], nullptr);
  }
}

InterruptGuard::~InterruptGuard() {
  for (size_t i = 0; i < kSignals.size(); ++i) ::sigaction(kSignals[i], &previous_[i], nullptr);
}

void throw_if_interrupted() {
  if (eventfd_t count = 0; ::eventfd_read(interrupt_descriptor(), &count) == 0)
    throw Interrupted{last_signal};
}

}  // namespace benchline
