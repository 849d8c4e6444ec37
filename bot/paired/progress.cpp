#include "bot/paired/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

namespace benchline {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

Progress::Progress() : on_terminal_(::isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_) std::fputs(kEraseLine, stderr);
}

void Progress::update(size_t settled, size_t total, Seconds spent, Seconds budget) {
  if (spent < next_update_) return;
  next_update_ = spent + Seconds(on_terminal_ ? 0.5 : 10);
  const std::string line = fmt::format("Measuring: {} of {} settled, at most {:.0f} s left", settled, total,
                                       std::max((budget - spent).count(), 0.0));
  std::fputs((on_terminal_ ? kEraseLine + line : line + '\n').c_str(), stderr);
}

}  // namespace benchline
