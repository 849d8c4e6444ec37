#include "base/parallel.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <vector>

#include "base/fail.hpp"
#include "tdict/resources.hpp"

namespace tdict {
namespace detail {
namespace {

/// A loop from which any number of threads claim chunks. Each starts on a share of its own, which is likely
/// to be in its cache from the operation before, and then helps with the others.
class Job {
 public:
  Job(std::int64_t count, std::int64_t chunk, int shares, RangeFunction body)
      : chunk_(chunk), body_(body), shares_(shares) {
    for (int i = 0; i < shares; ++i) {
      shares_[i].next = std::min(ceil_div(count, shares) * i, count);
      shares_[i].end = std::min(ceil_div(count, shares) * (i + 1), count);
    }
  }

  void work(std::size_t thread) noexcept {
    try {
      for (std::size_t i = 0; i < shares_.size(); ++i) {
        Share& share = shares_[(thread + i) % shares_.size()];
        for (std::int64_t begin = 0; !failed_.test() && (begin = share.next.fetch_add(chunk_)) < share.end;) {
          body_(begin, std::min(begin + chunk_, share.end));
        }
      }
    } catch (...) {
      if (!failed_.test_and_set()) failure_ = std::current_exception();
    }
  }

  /// To be called once no thread is working.
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Share {
    std::atomic<std::int64_t> next;
    std::int64_t end;
  };

  const std::int64_t chunk_;
  const RangeFunction body_;
  std::vector<Share> shares_;
  std::atomic_flag failed_;
  std::exception_ptr failure_;
};

/// Threads that help with one job at a time. The caller never waits for one that has not woken up yet.
class Workers {
 public:
  /// Never destroyed, so that the threads need no shutdown. A forked child starts over without any.
  static Workers& instance() {
    static Workers* workers = [] {
      pthread_atfork(nullptr, nullptr, [] { new (workers) Workers; });
      return new Workers;
    }();
    return *workers;
  }

  void run(Job& job, int helpers) {
    if (taken_.test_and_set()) return job.work(0);
    start_threads(helpers);
    wanted_ = helpers;
    job_ = &job;
    ++round_;
    round_.notify_all();
    job.work(0);
    job_ = nullptr;
    while (helping_ > 0) std::this_thread::yield();
    taken_.clear();
  }

 private:
  // Operations come in bursts, and waking a thread takes about as long as this.
  static constexpr std::chrono::microseconds kSpinTime{50};

  void start_threads(int count) noexcept {
    try {
      for (; started_ < count; ++started_) std::thread(&Workers::serve, this, started_).detach();
    } catch (const std::exception&) {
      // The system allows no more threads; the job still gets done by those there are.
    }
  }

  [[noreturn]] void serve(int id) {
    while (true) {
      const std::uint32_t round = round_;
      ++helping_;
      if (Job* job = job_; job && id < wanted_) job->work(id + 1);
      --helping_;

      const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
      while (round_ == round && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
      round_.wait(round);
    }
  }

  std::atomic_flag taken_;
  int started_ = 0;
  std::atomic<int> wanted_ = 0;
  std::atomic<Job*> job_ = nullptr;
  std::atomic<std::uint32_t> round_ = 0;
  std::atomic<int> helping_ = 0;
};

std::atomic<int>& thread_limit() {
  static std::atomic<int> limit = [] {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  }();
  return limit;
}

}  // namespace

void parallel_for(std::int64_t count, std::int64_t cost, RangeFunction body) {
  // In floating point, because the product may be astronomical for a broadcast tensor.
  const double grains = static_cast<double>(count) * static_cast<double>(cost) / kGrain;
  if (grains < 2 || count < 2 || thread_count() == 1) return body(0, count);

  // Several chunks for each thread even out a late start or a busy processor.
  const double most_chunks = std::min<double>(static_cast<double>(count), 8.0 * thread_count());
  const auto chunks = static_cast<std::int64_t>(std::min(grains, most_chunks));
  const auto threads = static_cast<int>(std::min<std::int64_t>(chunks, thread_count()));
  Job job(count, ceil_div(count, chunks), threads, body);
  Workers::instance().run(job, threads - 1);
  job.rethrow_failure();
}

void blocking_for(std::int64_t count, int threads, RangeFunction body) {
  Job job(count, 1, 1, body);
  {
    std::vector<std::jthread> helpers;
    for (int i = 1; i < std::min<std::int64_t>(threads, count); ++i) {
      helpers.emplace_back(&Job::work, &job, 0);
    }
    job.work(0);
  }
  job.rethrow_failure();
}

}  // namespace detail

int thread_count() { return detail::thread_limit().load(std::memory_order_relaxed); }

void set_thread_count(int count) {
  if (count < 1) detail::fail("set_thread_count", "needs at least 1 thread, got ", count);
  detail::thread_limit() = count;
}

}  // namespace tdict
