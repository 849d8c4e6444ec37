#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bot/forge/forge.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"

namespace benchline::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class PullRequestJob : public testing::Test {
 protected:
  PullRequestJob() {
    box.environment["GITHUB_API_URL"] = github.url();
    box.environment["GITHUB_REPOSITORY"] = "octo/demo";
    box.environment["GITHUB_TOKEN"] = "actions";
    box.environment["GITHUB_EVENT_PATH"] = box.path() / "event.json";
  }

  void on_push() {
    box.environment["GITHUB_EVENT_NAME"] = "push";
    box.environment["GITHUB_REF"] = "refs/heads/main";
    box.write("event.json", R"({"repository": {"default_branch": "main"}})");
  }

  /// Checks out the test merge of the branch `feature`, as actions/checkout does.
  void on_pull_request(const std::string& base_in_event) {
    box.environment["GITHUB_EVENT_NAME"] = "pull_request";
    box.environment["GITHUB_REF"] = "refs/pull/7/merge";
    const json head{{"sha", box.run("git rev-parse feature")}, {"ref", "feature"}};
    const json base{{"sha", base_in_event}, {"ref", "main"}};
    box.write("event.json", json{{"number", 7}, {"pull_request", {{"head", head}, {"base", base}}}}.dump());
    box.run("git checkout -q --detach main && git merge -q --no-ff -m merge feature");
  }

  /// Main at 100 ns is stored, and a pull request at 200 ns is checked out.
  void open_slower_pull_request() {
    const std::string base = box.commit({{"results.json", google_benchmark_file({{"sum", 100}})}});
    on_push();
    box.run("benchline ci results.json");
    box.run("git checkout -q -b feature");
    box.commit({{"results.json", google_benchmark_file({{"sum", 200}})}});
    on_pull_request(base);
  }

  [[nodiscard]] Forge forge_as(const std::string& token) const { return {github.url(), "octo/demo", token}; }
  [[nodiscard]] std::vector<Comment> comments() const { return forge_as("actions").comments(7); }

  Sandbox box;
  Background github{box, "fake-github"};
};

std::string program_with_steps(int steps) {
  return fmt::format(R"(#include <benchmark/benchmark.h>
    static void sum(benchmark::State& state) {{
      for (auto _ : state) for (int i = 0; i < {}; ++i) benchmark::DoNotOptimize(i);
    }}
    BENCHMARK(sum);
    BENCHMARK_MAIN();)",
                     steps);
}

TEST_F(PullRequestJob, ASlowerProgramGetsOneCommentWithARedRowWhichTheNextPushEdits) {
  box.environment["BENCHLINE_TOKEN"] = box.run("benchline-server token create --db server.db --project demo");
  const Background server(box, "benchline-server --db server.db --listen 127.0.0.1:0");
  const std::string job = CXX_COMPILER
                          " bench.cpp -o bench -lbenchmark && "
                          "./bench --benchmark_min_time=0.02 --benchmark_out=results.json && "
                          "benchline ci results.json --suite cpu --server " +
                          server.url();
  const std::string base = box.commit({{"bench.cpp", program_with_steps(1'000)}});
  on_push();
  box.run(job);
  EXPECT_TRUE(comments().empty());

  box.run("git checkout -q -b feature");
  const std::string first = box.commit({{"bench.cpp", program_with_steps(100'000)}});
  on_pull_request(base);
  box.run(job);
  const std::vector<Comment> posted = comments();
  ASSERT_EQ(posted.size(), 1);
  EXPECT_THAT(posted[0].body, HasSubstr("Warning}`$ Result of CPU Benchmark Tests"));
  EXPECT_THAT(posted[0].body, ContainsRegex("`sum`[^\n]*#d91a1a..mathbf.-[89]"));
  EXPECT_THAT(posted[0].body, HasSubstr(fmt::format("`{:.7}`, against the base `{:.7}`", first, base)));

  box.run("git checkout -q feature");
  const std::string second = box.commit({{"bench.cpp", program_with_steps(10)}});
  on_pull_request(base);
  box.run(job);
  const std::vector<Comment> edited = comments();
  ASSERT_EQ(edited.size(), 1);
  EXPECT_EQ(edited[0].id, posted[0].id);
  EXPECT_THAT(edited[0].body, HasSubstr(second.substr(0, 7)));
  EXPECT_THAT(edited[0].body, ContainsRegex("`sum`[^\n]*#35bf28"));
}

TEST_F(PullRequestJob, TheBaseIsTheMergesFirstParentEvenIfTheEventIsStaleAndTheCheckoutShallow) {
  const std::string stale = box.commit();
  box.run("git checkout -q -b feature");
  box.commit();
  box.run("git checkout -q main");
  const std::string merged_with = box.commit();
  box.write("results.json", google_benchmark_file({{"sum", 100}}));
  box.run("benchline submit results.json --db results.db --commit " + stale);
  box.run("benchline submit results.json --db results.db");
  on_pull_request(stale);
  box.run("git branch merge && git clone -q --depth 1 --branch merge \"file://$PWD\" shallow");

  const Report report = box.report("cd shallow && benchline ci ../results.json --db ../results.db");
  EXPECT_EQ(report.suites.at(0).base_commit, merged_with);
}

TEST_F(PullRequestJob, FindsItsCommentOnALaterPageAndLeavesACopyOfItAlone) {
  open_slower_pull_request();
  box.run("GITHUB_TOKEN=user-copier benchline ci results.json");
  const Forge talker = forge_as("user-talker");
  for (int i = 0; i < 101; ++i) talker.add_comment(7, "hello");
  box.run("benchline ci results.json");
  box.run("benchline ci results.json --method threshold");

  const std::vector<Comment> all = comments();
  ASSERT_EQ(all.size(), 103);
  EXPECT_THAT(all.front().body, HasSubstr("Worsened: $`\\color{#d91a1a}0`$. Suspect: 1."));
  EXPECT_THAT(all.back().body, HasSubstr("Worsened: $`\\color{#d91a1a}1`$."));
}

TEST_F(PullRequestJob, ARefusedTokenIsAnErrorThatLeavesTheRunStored) {
  open_slower_pull_request();
  const Outcome outcome = box.try_run("GITHUB_TOKEN=wrong-secret benchline ci results.json");
  EXPECT_EQ(outcome.failure, kExitedWithError);
  EXPECT_THAT(outcome.err, HasSubstr("answered 401: Bad credentials; check GITHUB_TOKEN"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("wrong-secret")));
  EXPECT_EQ(box.report("benchline report").verdict(), Verdict::suspect);
}

TEST_F(PullRequestJob, ACheckoutWithoutThePullRequestGetsNoVerdict) {
  open_slower_pull_request();
  box.environment["GITHUB_EVENT_NAME"] = "pull_request_target";
  box.environment["GITHUB_SHA"] = box.run("git checkout -q main && git rev-parse HEAD");
  EXPECT_THAT(box.try_run("benchline ci results.json").err, HasSubstr("does not hold pull request 7"));
  EXPECT_TRUE(comments().empty());
}

TEST_F(PullRequestJob, SuitesOnOneServerShareACommentButNotAnExitStatus) {
  box.environment["BENCHLINE_TOKEN"] = box.run("benchline-server token create --db server.db --project demo");
  const Background server(box, "benchline-server --db server.db --listen 127.0.0.1:0");
  box.environment["BENCHLINE_SERVER"] = server.url();
  open_slower_pull_request();
  box.run("benchline ci results.json && benchline ci results.json --suite gpu --fail-on suspect");
  ASSERT_EQ(comments().size(), 1);
  EXPECT_THAT(comments()[0].body, testing::AllOf(HasSubstr("suspect"), HasSubstr("GPU")));
}

TEST_F(PullRequestJob, WritesTheJobSummaryAndFailsOnlyWhenAsked) {
  open_slower_pull_request();
  box.run("GITHUB_STEP_SUMMARY=summary.md benchline ci results.json --fail-on regressed");
  EXPECT_THAT(box.read("summary.md"), HasSubstr("🟠 suspect"));
  EXPECT_EQ(box.try_run("benchline ci results.json --fail-on suspect").failure, kExitedWithVerdict);
}

}  // namespace
}  // namespace benchline::test
