#include "bot/system/stray_catcher.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <iterator>

namespace benchline {
namespace {

std::set<pid_t> own_children() {
  std::ifstream list("/proc/thread-self/children");
  return {std::istream_iterator<pid_t>(list), {}};
}

}  // namespace

StrayCatcher::StrayCatcher() : spared_(own_children()) { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

StrayCatcher::~StrayCatcher() {
  // Each one killed hands on its own children.
  for (bool killed = true; killed;) {
    killed = false;
    for (const pid_t child : own_children()) {
      if (spared_.contains(child) || ::kill(child, SIGKILL) != 0) continue;
      killed |= ::waitpid(child, nullptr, 0) == child;
    }
  }
  ::prctl(PR_SET_CHILD_SUBREAPER, 0);
}

}  // namespace benchline
