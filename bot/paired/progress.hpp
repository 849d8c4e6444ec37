// Tells a waiting user how far a measurement is.
#pragma once

#include <cstddef>

#include "bot/system/process.hpp"

namespace benchline {

/// One line that rewrites itself on a terminal; elsewhere a line now and then.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void update(size_t settled, size_t total, Seconds spent, Seconds budget);

 private:
  bool on_terminal_;
  Seconds next_update_{};
};

}  // namespace benchline
