#include <gmock/gmock.h>

#include "support/samples.hpp"
#include "support/sandbox.hpp"

namespace benchline::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Runs each test once on a file and once through a server.
class EitherStore : public testing::TestWithParam<bool> {
 protected:
  EitherStore() {
    if (GetParam()) {
      box.environment["BENCHLINE_TOKEN"] =
          box.run("benchline-server token create --db server.db --project demo");
      server.emplace(box, "benchline-server --db server.db --listen 127.0.0.1:0");
      box.environment["BENCHLINE_SERVER"] = server->url();
    }
    box.write("fast.json", google_benchmark_file({{"sum", 100}}));
    box.write("slow.json", google_benchmark_file({{"sum", 200}}));
    box.write("slow-again.json", google_benchmark_file({{"sum", 201}}));
  }

  Sandbox box;
  std::optional<Background> server;
};

INSTANTIATE_TEST_SUITE_P(Commands, EitherStore, testing::Bool(),
                         [](const auto& test) { return test.param ? "Server" : "File"; });

TEST_P(EitherStore, ExplicitCommitsNeedNoCheckout) {
  box.run("benchline submit fast.json --commit one");
  box.run("benchline submit slow.json --commit two --parent one");
  const SuiteReport suite = box.report("benchline report --commit two").suites.at(0);
  EXPECT_EQ(suite.base_commit, "one");
  EXPECT_EQ(row_named(suite, "sum").change(), 1);
  EXPECT_EQ(suite.verdict, Verdict::suspect);
}

TEST_P(EitherStore, ABranchIsJudgedAgainstItsMergeBaseOrThatOnesNearestMeasuredAncestor) {
  const std::string measured = box.commit();
  box.run("benchline submit fast.json");
  box.commit();
  box.run("git branch feature");
  box.commit();
  box.run("benchline submit slow.json && git checkout -q feature");
  box.commit();

  const SuiteReport suite = box.report("benchline report slow.json slow-again.json").suites.at(0);
  EXPECT_EQ(suite.base_commit, measured);
  EXPECT_THAT(suite.notes.at(0), HasSubstr("1 commit back"));
  EXPECT_EQ(suite.verdict, Verdict::regressed);
  EXPECT_EQ(box.report("benchline report slow.json slow.json").verdict(), Verdict::suspect);
  EXPECT_EQ(box.report("benchline report slow.json --base main").verdict(), Verdict::unchanged);
  EXPECT_THAT(box.try_run("benchline report").err, HasSubstr("has no stored run"));
}

TEST_P(EitherStore, UncommittedChangesAreJudgedAgainstHeadAndNeverBecomeItsBaseline) {
  box.commit({{"code", "fast"}});
  box.run("benchline submit fast.json");
  box.write("code", "slow");
  box.run("benchline submit slow.json");
  EXPECT_EQ(row_named(box.report("benchline report").suites.at(0), "sum").change(), 1);

  box.commit({{"code", "slow"}});
  EXPECT_EQ(row_named(box.report("benchline report slow.json").suites.at(0), "sum").base, 100);
}

TEST_P(EitherStore, OneBadFileGivesOneMessageAndStoresNothing) {
  box.write("cut.json", google_benchmark_file({{"other", 1}}).substr(0, 100));
  const Outcome outcome = box.try_run("benchline submit fast.json cut.json --commit one");
  EXPECT_EQ(outcome.failure, kExitedWithError);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("cut.json: "), HasSubstr("cut off at line")));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  EXPECT_EQ(box.try_run("benchline report --commit one").failure, kExitedWithError);
}

TEST_P(EitherStore, ThePolicyFileOfTheCheckoutApplies) {
  box.run("benchline submit fast.json --commit one");
  box.write("benchline.toml", "[[benchmark]]\nmatch = 's*'\nmin_change_percent = 150\n");
  EXPECT_EQ(box.report("benchline report slow.json --base one").verdict(), Verdict::unchanged);
}

TEST(Commands, MistakesExitWithTwoAndNameTheCause) {
  Sandbox box;
  box.write("a.json", google_benchmark_file({{"sum", 100}}));
  box.write("empty.json", "");
  box.write("notes.txt", "These are not results, nor are they a database.");
  const std::string closed_port = Background(box, "fake-github").url();
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"show absent.json", "absent.json: No such file"},
      {"show empty.json", "empty.json: it is empty"},
      {"compare a.json notes.txt", "notes.txt: it holds no benchmark results"},
      {"compare a.json", "see `benchline compare --help`"},
      {"compare a.json a.json --threshold 3", "needs --method threshold"},
      {"compare a.json a.json --method threshold --threshold nan", "not a number from 0"},
      {"show a.json >/dev/full", "can't write the output"},
      {"submit a.json", "give --commit"},
      {"submit a.json --commit x --parent x", "its own ancestor"},
      {"submit a.json --commit x --db notes.txt", "not a database"},
      {"report --commit x --db absent.db", "absent.db does not exist"},
      {"submit a.json --commit x --server " + closed_port, closed_port + "/api/v1/runs got no reply"},
      {"ci a.json", "GITHUB_EVENT_NAME is not set"},
  };
  box.environment["BENCHLINE_TOKEN"] = "any";
  for (const auto& [arguments, cause] : mistakes) {
    const Outcome outcome = box.try_run("benchline " + arguments);
    EXPECT_EQ(outcome.failure, kExitedWithError) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST(Commands, TheEmbeddedDatabaseStaysOutOfGit) {
  const Sandbox box;
  box.commit({{"deep/a.json", google_benchmark_file({{"sum", 100}})}});
  box.run("cd deep && benchline submit a.json");
  EXPECT_TRUE(exists(box.path() / ".benchline/results.db"));
  EXPECT_EQ(box.run("git status --porcelain"), "");
}

}  // namespace
}  // namespace benchline::test
