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

/// A loop from which any number of threads claim chunks.
class Job {
 public:
  Job(std::int64_t count, std::int64_t chunk, RangeFunction body)
      : count_(count), chunk_(chunk), body_(body) {}

  void work() noexcept {
    try {
      for (std::int64_t begin = 0; (begin = next_.fetch_add(chunk_)) < count_;) {
        body_(begin, std::min(begin + chunk_, count_));
      }
    } catch (...) {
      next_ = count_;
      if (!failed_.test_and_set()) failure_ = std::current_exception();
    }
  }

  /// To be called once no thread is working.
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const std::int64_t count_;
  const std::int64_t chunk_;
  const RangeFunction body_;
  std::atomic<std::int64_t> next_ = 0;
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
    if (taken_.test_and_set()) return job.work();
    start_threads(helpers);
    wanted_ = helpers;
    job_ = &job;
    ++round_;
    round_.notify_all();
    job.work();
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
      if (Job* job = job_; job && id < wanted_) job->work();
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
  Job job(count, ceil_div(count, chunks), body);
  Workers::instance().run(job, static_cast<int>(std::min<std::int64_t>(chunks, thread_count())) - 1);
  job.rethrow_failure();
}

void blocking_for(std::int64_t count, int threads, RangeFunction body) {
  Job job(count, 1, body);
  {
    std::vector<std::jthread> helpers;
    for (int i = 1; i < std::min<std::int64_t>(threads, count); ++i) helpers.emplace_back(&Job::work, &job);
    job.work();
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
