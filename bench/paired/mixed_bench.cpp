// Twenty benchmarks of mixed kinds, each some microseconds long, on which the verdicts are put to the test.
//
// An iteration does 20 units of work. Each argument that names a benchmark gives that one 21: exactly 5%
// more.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <random>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include <benchmark/benchmark.h>
#include <unistd.h>

namespace {

using benchmark::DoNotOptimize;
using Unit = std::function<void()>;

std::vector<uint32_t> shuffled(size_t count) {
  std::vector<uint32_t> values(count);
  std::iota(values.begin(), values.end(), 0);
  std::shuffle(values.begin(), values.end(), std::mt19937(1));
  return values;
}

template <typename Map>
Unit lookups() {
  Map map;
  for (const uint32_t key : shuffled(2000)) map[key] = key;
  return [map, key = uint32_t{0}]() mutable {
    for (int i = 0; i < 20; ++i) DoNotOptimize(map.find(key = (key + 787) % 2000)->second);
  };
}

Unit pointer_chase(size_t count) {
  const std::vector<uint32_t> order = shuffled(count);
  std::vector<uint32_t> next(count);
  for (size_t i = 0; i < count; ++i) next[order[i]] = order[(i + 1) % count];
  return [next, at = uint32_t{0}]() mutable {
    for (int i = 0; i < 100; ++i) at = next[at];
    DoNotOptimize(at);
  };
}

Unit copying(size_t bytes) {
  return [from = std::vector<char>(bytes, 1), to = std::vector<char>(bytes)]() mutable {
    std::memcpy(to.data(), from.data(), to.size());
    benchmark::ClobberMemory();
  };
}

Unit integer_chain() {
  return [state = uint64_t{1}]() mutable {
    for (int i = 0; i < 100; ++i) state = (state ^ (state >> 7)) * 0x9E3779B97F4A7C15;
    DoNotOptimize(state);
  };
}

Unit transcendental() {
  return [x = 0.5]() mutable {
    for (int i = 0; i < 10; ++i) x = std::exp(std::sin(x));
    DoNotOptimize(x);
  };
}

Unit dot_product() {
  return [values = std::vector<float>(512, 1.5F)] {
    DoNotOptimize(std::inner_product(values.begin(), values.end(), values.begin(), 0.0F));
  };
}

Unit unpredictable_branches() {
  return [random = std::minstd_rand(1)]() mutable {
    for (int i = 0; i < 50; ++i) {
      if (random() % 2 == 0) DoNotOptimize(i);
    }
  };
}

Unit sorting() {
  return [input = shuffled(100)] {
    std::vector<uint32_t> values = input;
    std::ranges::sort(values);
    DoNotOptimize(values.front());
  };
}

Unit binary_searches() {
  std::vector<uint32_t> values(50'000);
  std::iota(values.begin(), values.end(), 0);
  return [values, random = std::minstd_rand(1)]() mutable {
    for (int i = 0; i < 5; ++i) DoNotOptimize(std::ranges::lower_bound(values, random() % values.size()));
  };
}

Unit tree_building() {
  return [keys = shuffled(20)] { DoNotOptimize(std::set<uint32_t>(keys.begin(), keys.end()).size()); };
}

Unit allocations() {
  return [] {
    for (size_t i = 1; i <= 20; ++i) DoNotOptimize(std::make_unique<char[]>(i * 40).get());
  };
}

Unit vector_growth() {
  return [] {
    std::vector<int> values;
    std::generate_n(std::back_inserter(values), 200, [] { return 1; });
    DoNotOptimize(values.data());
  };
}

Unit formatting() {
  return [] { DoNotOptimize((std::ostringstream() << 3.14159 << " and " << 42).str()); };
}

Unit text_search() {
  return [text = std::string(300, 'a') + 'b'] { DoNotOptimize(text.find("aab")); };
}

Unit locking() {
  return [mutex = std::make_shared<std::mutex>()] {
    for (int i = 0; i < 50; ++i) const std::scoped_lock lock(*mutex);
  };
}

Unit exceptions() {
  return [] {
    try {
      throw std::runtime_error("expected");
    } catch (const std::exception& error) {
      DoNotOptimize(error.what());
    }
  };
}

Unit system_calls() {
  return [] { DoNotOptimize(::getppid()); };
}

const std::vector<std::pair<const char*, Unit (*)()>> kWorkloads{
    {"integer_chain", integer_chain},
    {"transcendental", transcendental},
    {"dot_product", dot_product},
    {"unpredictable_branches", unpredictable_branches},
    {"sorting", sorting},
    {"binary_searches", binary_searches},
    {"tree_lookups", lookups<std::map<uint32_t, uint32_t>>},
    {"hash_lookups", lookups<std::unordered_map<uint32_t, uint32_t>>},
    {"tree_building", tree_building},
    {"allocations", allocations},
    {"vector_growth", vector_growth},
    {"chase_16_kib", [] { return pointer_chase(4096); }},
    {"chase_256_kib", [] { return pointer_chase(65'536); }},
    {"copy_4_kib", [] { return copying(4096); }},
    {"copy_128_kib", [] { return copying(131'072); }},
    {"formatting", formatting},
    {"text_search", text_search},
    {"locking", locking},
    {"exceptions", exceptions},
    {"system_calls", system_calls},
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const auto& [name, make] : kWorkloads) {
    // Without allocating: that would change the heap, and so the speed, by more than the extra work.
    const int units = std::find(argv + 1, argv + argc, std::string_view(name)) != argv + argc ? 21 : 20;
    benchmark::RegisterBenchmark(name, [units, make = make, unit = Unit()](benchmark::State& state) mutable {
      if (!unit) unit = make();
      for (auto _ : state) {
        for (int i = 0; i < units; ++i) unit();
      }
    });
  }
  benchmark::RunSpecifiedBenchmarks();
}
