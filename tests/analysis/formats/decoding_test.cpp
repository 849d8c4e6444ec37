#include "analysis/formats/decoding.hpp"

#include <zlib.h>

#include "reading.hpp"

namespace benchline {
namespace {

using testing::HasSubstr;

std::string gzip(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

TEST(Gzip, IsReadLikeTheFileItHolds) {
  const std::string packed = gzip(fixture("go.txt"));
  EXPECT_EQ(read_results(packed), read_results(fixture("go.txt")));
  EXPECT_EQ(gunzip(packed + packed), fixture("go.txt") + fixture("go.txt"));
}

TEST(Gzip, ThatIsCutOffOrDamagedIsRefused) {
  std::string packed = gzip(fixture("go.txt"));
  EXPECT_THAT(refusal_of(packed.substr(0, packed.size() - 1)), HasSubstr("gzip data is cut off"));
  packed[packed.size() - 6] ^= 1;
  EXPECT_THAT(refusal_of(packed), HasSubstr("gzip data is damaged"));
}

TEST(Gzip, StopsAtItsLimit) {
  const std::string packed = gzip(std::string(1 << 20, ' '));
  EXPECT_EQ(gunzip(packed, 1 << 20).size(), 1 << 20);
  EXPECT_THROW((void)gunzip(packed, (1 << 20) - 1), InputError);
}

TEST(PlainText, LosesTerminalCodesButNoText) {
  std::string storage;
  EXPECT_EQ(plain_text("\x1B]8;;file:///a\x1B\\a\x1B]8;;\a \x1B(B\x1B[mb\r\r\nc\rd\x1B[", storage),
            "a b\nc\nd");
}

TEST(ReadResults, SaysWhyAFileIsNoResultFile) {
  EXPECT_THAT(refusal_of(std::string("\xFF\xFE{\0", 4)), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal_of("window.BENCHMARK_DATA = {}"), HasSubstr("benchline import"));
  EXPECT_THAT(refusal_of("BenchmarkA" + std::string(5000, 'a') + " 1 1 ns/op\n"),
              HasSubstr("longer than 4096"));
  EXPECT_THROW((void)read_results("BenchmarkA 1 1 ns/op\n", "golang"), InputError);
  EXPECT_THROW((void)read_results("BenchmarkA 1 1 ns/op\n", "jmh"), InputError);
}

TEST(ReadResults, AGivenFormatOverridesRecognition) {
  const std::string both = "BenchmarkA 1 1 ns/op\ntest b ... bench: 2 ns/iter (+/- 0)\n";
  EXPECT_THAT(names_in(both), testing::ElementsAre("BenchmarkA", "b"));
  EXPECT_EQ(read_results(both, "go").size(), 1);
  EXPECT_EQ(read_results(R"([{"name": "no unit", "value": 3}])", "gha-custom").at(0).benchmarks.size(), 1);
}

TEST(ReadResults, JsonInALogHidesNoConsoleResults) {
  using testing::ElementsAre;
  const std::string go = "BenchmarkA 1 5 ns/op\n";
  EXPECT_THAT(names_in(go + R"({"level": "info", "num_cpus": 4})"), ElementsAre("BenchmarkA"));
  EXPECT_THAT(names_in(go + R"({"hits": {"total": {"value": 3}}})"), ElementsAre("BenchmarkA"));
  EXPECT_THAT(names_in(go + R"({"results": [{"command": "ls", "times": [1]}]})"),
              ElementsAre("ls", "BenchmarkA"));
}

TEST(ReadResults, ABenchmarkGivenAsJsonAndAsTextCountsOnce) {
  const std::string line = "test a ... bench: 5 ns/iter (+/- 1)";
  const std::string text =
      line + "\n" + R"([{"name": "a", "unit": "ns", "value": 5.25, "extra": ")" + line + "\"}]";
  EXPECT_THAT(names_in(text), testing::ElementsAre("a"));
  EXPECT_EQ(metric_in(text, "a").estimate(), 5.25);
}

}  // namespace
}  // namespace benchline
