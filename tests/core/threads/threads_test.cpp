// Everything that involves more than one thread, or the cache that threads share.
#include <future>

#include "../support.hpp"

namespace tdict::test {
namespace {

class Threads : public testing::Test {
 protected:
  Threads() { set_thread_count(3); }
  ~Threads() override { set_thread_count(count_before_); }

 private:
  int count_before_ = thread_count();
};

void run_together(int count, const std::function<void(int)>& work) {
  std::vector<std::future<void>> running;
  running.reserve(count);
  for (int i = 0; i < count; ++i) running.push_back(std::async(std::launch::async, work, i));
  for (std::future<void>& thread : running) thread.get();
}

TEST_F(Threads, ResultsDoNotDependOnTheirNumber) {
  const auto results = [] {
    Generator generator(3);
    const Tensor x = randn({401, 400}, DType::Float32, generator);
    const Tensor turned = x.transpose(0, 1);
    const Tensor narrow = x(all, Slice{0, 20});
    return std::vector{x,
                       turned.clone(),
                       x + turned.reshape({401, 400}),
                       sum(x),
                       sum(x, 0),
                       argmax(x, 1),
                       softmax(x),
                       layer_norm(x),
                       x(arange(400, -1, -1)),
                       cat({x, narrow.clone(), x}, 1),
                       matmul(narrow, narrow.transpose(0, 1))};
  };
  const std::vector<Tensor> shared = results();
  set_thread_count(1);
  const std::vector<Tensor> alone = results();
  for (std::size_t i = 0; i < alone.size(); ++i) EXPECT_TRUE(equal(shared[i], alone[i])) << "result " << i;
}

TEST_F(Threads, TiledAndStreamedCopiesPutEachElementInItsPlace) {
  const Tensor turned = arange(3 * 301 * 203).view({3, 301, 203}).permute({2, 0, 1}).clone();
  EXPECT_TRUE(equal(turned, arange(203).view({-1, 1, 1}) + (arange(3 * 301) * 203).view({3, 301})));

  // Over 16 MiB in all, in rows that start at every alignment.
  const Tensor row = arange(70'001).to(DType::UInt8);
  const Tensor rows = stack(std::vector(250, row));
  for (const int i : {0, 1, 131, 249}) EXPECT_TRUE(equal(rows(i), row));
  rows(all, Slice{1}).fill_(9);
  EXPECT_TRUE(equal(rows(all, pick({0, 1, 40'000, -1})), tensor({0, 9, 9, 9}).expand({250, 4})));
}

TEST_F(Threads, ManyMayReadOneDictAndRunLargeOperationsAtOnce) {
  const TensorDict dict = sample_dict().lock();
  const Tensor large = ones({140'000});
  run_together(4, [&](int id) {
    for (int round = 0; round < 20; ++round) {
      TensorDict own = dict.clone().set(std::to_string(id), dict["a"]);
      EXPECT_TRUE(same(vmap([](const TensorDict& x) { return x * 1; })(own), own));
    }
    EXPECT_EQ(sum(large * id).item<int>(), 140'000 * id);
  });
}

TEST_F(Threads, ATensorMayOutliveTheThreadThatMadeIt) {
  const TensorDict dict = std::async(std::launch::async, sample_dict, 0).get();
  EXPECT_TRUE(same(dict, sample_dict()));
}

TEST_F(Threads, SeveralSavesRunAtOnceOnSeveralThreadsEach) {
  const Folder folder;
  TensorDict dict = sample_dict();
  std::future<TensorDict> first = save_async(dict, folder / "first", {.threads = 4, .sync = false});
  dict.pop("a");
  std::future<TensorDict> second = save_async(dict, folder / "second");
  EXPECT_TRUE(same(first.get(), sample_dict()));
  EXPECT_TRUE(same(second.get(), dict));

  folder.write("file", "");
  EXPECT_REFUSED("Not a directory", save_async(dict, folder / "file").get());
}

TEST(Cache, ReusesLargeBuffersUpToItsLimit) {
  constexpr std::int64_t kMiB = 1 << 20;
  release_cached_memory();
  const std::byte* address = empty({4 * kMiB}, DType::UInt8).bytes();
  EXPECT_EQ(cached_bytes(), 4 * kMiB);
  EXPECT_EQ(empty({kMiB}).bytes(), address);

  set_cache_limit(3 * kMiB);
  EXPECT_EQ(cached_bytes(), 0);
  run_together(4, [](int) {
    std::ignore = std::array{empty({kMiB / 4}), empty({kMiB / 4}), empty({kMiB / 4}), empty({kMiB})};
  });
  EXPECT_EQ(cached_bytes(), 3 * kMiB);
  release_cached_memory();
  EXPECT_EQ(cached_bytes(), 0);
  set_cache_limit(1024 * kMiB);
}

// TSan ends any forked child of a threaded process that starts threads.
#ifndef __SANITIZE_THREAD__
TEST_F(Threads, AForkedChildStartsWorkersOfItsOwn) {
  const Tensor large = ones({300'000});
  EXPECT_EQ(in_child_process([&] { return sum(large + large).item<int>() == 600'000; }), 0);
}
#endif

}  // namespace
}  // namespace tdict::test
