// Times tdict against libtorch and against the C library, and prints Markdown tables of the ratios.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <functional>
#include <thread>

#include "operations.hpp"

namespace peer {
namespace {

using Clock = std::chrono::steady_clock;
using Work = std::function<void()>;
using namespace std::chrono_literals;

double seconds_per_call(const Work& work) {
  // Lets the other side's threads stop spinning, then wakes this side's and warms the caches.
  std::this_thread::sleep_for(3ms);
  work();
  const auto start = Clock::now();
  std::int64_t calls = 0;
  for (std::int64_t batch = 1; Clock::now() - start < 4ms; calls += batch, batch += batch / 2 + 1) {
    for (std::int64_t i = 0; i < batch; ++i) work();
  }
  return std::chrono::duration<double>(Clock::now() - start).count() / static_cast<double>(calls);
}

/// How many times faster `ours` is: the median over rounds that alternate between the two.
double speed_ratio(const Work& ours, const Work& theirs, int rounds = 7) {
  std::vector<double> ratios(rounds);
  for (double& ratio : ratios) ratio = seconds_per_call(theirs) / seconds_per_call(ours);
  std::ranges::sort(ratios);
  return ratios[rounds / 2];
}

void print_operations(std::string_view only) {
  constexpr std::array<std::int64_t, 3> kSizes{8, 200, 1500};
  std::vector<Fixture> fixtures;
  std::printf("| Operation |");
  for (const std::int64_t size : kSizes) {
    std::printf(" %ld² | transposed | stepped |", size);
    for (const Layout layout : {Layout::Contiguous, Layout::Transposed, Layout::Stepped}) {
      fixtures.emplace_back(size, layout);
    }
  }
  std::printf("\n| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n");
  for (const Operation& operation : operations()) {
    if (operation.name.find(only) == std::string_view::npos) continue;
    std::printf("| %s |", std::string(operation.name).c_str());
    for (const Fixture& fixture : fixtures) {
      std::printf(" %.2f |", speed_ratio([&] { operation.ours(fixture.ours); },
                                         [&] { operation.theirs(fixture.theirs); }));
    }
    std::printf("\n");
  }
}

/// Calls `part(offset, bytes)` for an equal share of `total` bytes on each of `threads` threads.
void in_shares(std::size_t total, int threads, const std::function<void(std::size_t, std::size_t)>& part) {
  const std::size_t share = total / threads;
  std::vector<std::jthread> helpers;
  for (int i = 1; i < threads; ++i) helpers.emplace_back(part, i * share, share);
  part(0, share);
}

/// The C library works on memory that is already mapped, on huge pages like ours; tdict also allocates.
void print_bandwidth() {
  using namespace tdict;
  const Tensor leaf = ones({300, 400, 50});
  const TensorDict dict =
      TensorDict({300, 400}, {{"a", leaf}, {"b", leaf}, {"c", leaf}, {"d", leaf}}).clone();
  const std::size_t bytes = 4 * leaf.nbytes();
  const Tensor source = ones({4, 300, 400, 50});
  const Tensor target = ones({3, 4, 300, 400, 50});

  const auto row = [&](const char* name, int copies, const Work& ours) {
    std::printf("| %s |", name);
    for (const int threads : {1, thread_count()}) {
      const auto part = [&](std::size_t offset, std::size_t count) {
        if (copies == 0) std::memset(target.bytes() + offset, 2, count);
        for (int i = 0; i < copies; ++i) {
          std::memcpy(target.bytes() + i * bytes + offset, source.bytes() + offset, count);
        }
      };
      std::printf(" %.0f%% |", 100 * speed_ratio(
                                         ours, [&] { in_shares(bytes, threads, part); }, 21));
    }
    std::printf("\n");
  };
  std::printf("\n| 96 MB | Speed of memset or memcpy | The same on %d threads |\n| --- | ---: | ---: |\n",
              thread_count());
  row("fill", 0, [&] { std::ignore = full_like(dict, 2); });
  row("clone", 1, [&] { std::ignore = dict.clone(); });
  row("stack of three", 3, [&] { std::ignore = stack({dict, dict, dict}); });
  row("cat of three", 3, [&] { std::ignore = cat({dict, dict, dict}); });
}

}  // namespace

int time_operations(std::string_view only) {
  print_operations(only);
  if (only.empty() || only == "bandwidth") print_bandwidth();
  return 0;
}

}  // namespace peer
