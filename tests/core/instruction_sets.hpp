// Running a test with the kernels of each instruction set that this processor has.
#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <functional>

namespace tdict::test {

inline void for_each_instruction_set(const std::function<void()>& test) {
  const std::int64_t supported = hwy::SupportedTargets();
  const std::int64_t baseline = HWY_EMU128 | HWY_SCALAR;
  for (const std::int64_t target :
       std::initializer_list<std::int64_t>{HWY_AVX3, HWY_AVX2, HWY_NEON, HWY_SCALAR}) {
    if (((supported | baseline) & target) == 0) continue;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target | baseline);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace tdict::test
