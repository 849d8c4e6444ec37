// Ends the descendants that escaped their process group, as `timeout` and `setsid` make them do.
#pragma once

#include <sys/types.h>

#include <set>

namespace benchline {

/// While one exists, orphaned descendants become this process's children. When it goes, it kills every child
/// that was not there before it.
class StrayCatcher {
 public:
  StrayCatcher();
  StrayCatcher(const StrayCatcher&) = delete;
  StrayCatcher& operator=(const StrayCatcher&) = delete;
  ~StrayCatcher();

 private:
  std::set<pid_t> spared_;
};

}  // namespace benchline
