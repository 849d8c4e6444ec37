#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace benchline::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Bisect : public testing::Test {
 protected:
  static constexpr int kBroken = 0;

  /// Makes a commit for each time, and searches from the first to the last.
  json search(std::initializer_list<int> times) {
    for (const int time : times) {
      const std::string build = fmt::format("echo BenchmarkSum 1 {} ns/op > built", time);
      commits.push_back(box.commit({{"build.sh", time == kBroken ? "exit 1" : build}}));
    }
    return json::parse(box.run("benchline bisect -o json --good " + commits.front() +
                               " --bad HEAD --build 'sh build.sh' --benchmark BenchmarkSum -- cat built"));
  }

  Sandbox box;
  std::vector<std::string> commits;
};

TEST_F(Bisect, FindsTheCommitPastOnesThatDoNotBuild) {
  const json result = search({100, 101, 100, 130, kBroken, 131, 129, 130});
  EXPECT_EQ(result["commit"], commits[3]);
  EXPECT_NEAR(result["change"], 0.3, 1e-9);
  EXPECT_EQ(result["skipped"].size(), 1);
  EXPECT_EQ(box.run("git worktree list | wc -l"), "1");
}

TEST_F(Bisect, NamesEveryCandidateWhereABrokenBuildHidesTheAnswer) {
  const json result = search({100, 100, kBroken, 130, 130});
  EXPECT_EQ(result["commit"], nullptr);
  EXPECT_EQ(result["candidates"], json({commits[2], commits[3]}));
}

TEST_F(Bisect, BlamesNobodyForManySmallSteps) {
  const json result = search({100, 102, 104, 106, 108, 110});
  EXPECT_EQ(result["commit"], nullptr);
  EXPECT_THAT(result["conclusion"].get<std::string>(), HasSubstr("small steps"));
}

TEST_F(Bisect, SaysSoWhenTheBadCommitIsNoWorse) {
  const json result = search({100, 150, 100});
  EXPECT_EQ(result["candidates"], json::array());
  EXPECT_THAT(result["conclusion"].get<std::string>(), HasSubstr("no commit to find"));
}

}  // namespace
}  // namespace benchline::test
