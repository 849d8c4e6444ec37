#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bot/system/http.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"

namespace benchline::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Api : public testing::Test {
 protected:
  [[nodiscard]] HttpResponse get(const std::string& target) const {
    return send_http({.url = server.url() + target, .token = token});
  }
  [[nodiscard]] HttpResponse post(const std::string& query, const std::string& body) const {
    return send_http(
        {.method = "POST", .url = server.url() + "/api/v1/runs?" + query, .token = token, .body = body});
  }
  [[nodiscard]] long post_time(const std::string& query, double time) const {
    return post("project=demo&suite=cpu&" + query, google_benchmark_file({{"a b+c", time}})).status;
  }

  Sandbox box;
  std::string token = box.run("benchline-server token create --db server.db --project demo");
  Background server{box, "benchline-server --db server.db --listen 127.0.0.1:0"};
};

TEST_F(Api, StoresFilesOnceAndAnswersWithReportsAndHistory) {
  EXPECT_EQ(post_time("commit=two&parent=one&branch=main", 230), 201);
  EXPECT_EQ(post_time("commit=one&branch=main", 200), 201);
  EXPECT_EQ(post_time("commit=one&branch=main", 200), 200);
  EXPECT_EQ(post_time("commit=three&parent=two&branch=main&pr=5", 999), 201);

  const json report = json::parse(get("/api/v1/report?project=demo&commit=two").body);
  const json& row = report["suites"][0]["rows"][0];
  EXPECT_EQ(report["suites"][0]["name"], "cpu");
  EXPECT_EQ(row["base"], 200);
  EXPECT_NEAR(row["change"], 0.15, 1e-12);
  EXPECT_EQ(
      json::parse(get("/api/v1/history?project=demo&suite=cpu&benchmark=a+b%2Bc&metric=time").body)["points"],
      json::parse(R"([{"commit": "one", "value": 200}, {"commit": "two", "value": 230}])"));
}

TEST_F(Api, OnlyHealthIsOpenWithoutTheProjectsToken) {
  EXPECT_EQ(get("/api/v1/report?project=other&commit=one").status, 403);
  EXPECT_EQ(post("project=other&commit=one", google_benchmark_file({{"a", 1}})).status, 403);
  EXPECT_THAT(box.run("cat server.db*"), Not(HasSubstr(token)));
  for (const char* wrong : {"", "blt_wrong"}) {
    token = wrong;
    EXPECT_EQ(get("/healthz").status, 200);
    EXPECT_EQ(get("/api/v1/report?commit=one").status, 401);
    EXPECT_EQ(post("commit=one", std::string(4 << 20, ' ')).status, 401);
  }
  box.write("a.json", google_benchmark_file({{"a", 1}}));
  EXPECT_THAT(
      box.try_run("BENCHLINE_TOKEN=wrong benchline submit a.json --commit x --server " + server.url()).err,
      HasSubstr("401: this server does not know the token; set BENCHLINE_TOKEN"));
}

TEST_F(Api, BadRequestsGetTheirCause) {
  const std::string file = google_benchmark_file({{"a", 1}});
  EXPECT_THAT(post("", file).message(), HasSubstr("commit= is missing"));
  EXPECT_THAT(post("commit=one&pr=x", file).message(), HasSubstr("pr=x"));
  EXPECT_THAT(post("commit=one&suite=a%0Ab", file).message(), HasSubstr("not one line"));
  EXPECT_THAT(post("commit=one", "").message(), HasSubstr("empty"));
  EXPECT_EQ(post("commit=one", "hello").status, 400);
  EXPECT_EQ(get("/api/v1/report?commit=one").status, 404);
  EXPECT_EQ(get("/api/v1/history?benchmark=%zz").status, 400);
  EXPECT_EQ(get("/api/v1/runs").status, 405);
  EXPECT_EQ(get("/nothing").status, 404);
  EXPECT_EQ(send_http({.method = "POST",
                       .url = server.url() + "/api/v1/runs",
                       .token = token,
                       .headers = {"Content-Length: 999999999999"}})
                .status,
            413);
}

TEST_F(Api, AnAcknowledgedUploadSurvivesAKill) {
  ASSERT_EQ(post_time("commit=one", 200), 201);
  server.stop(SIGKILL);
  const Report report = box.report("benchline report --db server.db --project demo --commit one");
  EXPECT_EQ(row_named(report.suites.at(0), "a b+c").head, 200);
}

}  // namespace
}  // namespace benchline::test
