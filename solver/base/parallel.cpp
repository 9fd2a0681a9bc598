#include "solver/base/parallel.hpp"

#include <algorithm>
#include <deque>
#include <new>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>

namespace solve {
namespace {

// By default, an exception in an outer loop cancels the inner ones, which then return as if they
// had finished. With a context of its own, a loop either finishes or throws.
void run_loop(std::uint64_t count, const std::function<void(std::uint64_t)>& body) {
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::uint64_t{0}, count, body, context);
}

/// A thread that takes tasks from an arena until it is destroyed. TBB's own workers would do the
/// same, but they start late, and one that cannot start aborts the process.
class Worker {
 public:
  explicit Worker(tbb::task_arena& arena) : arena_(arena), never_run_(group_.defer([] {})) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, thread_stack_bytes);
    has_started_ = pthread_create(&thread_, &attributes, run, this) == 0;
    pthread_attr_destroy(&attributes);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    stop();
    if (has_started_) pthread_join(thread_, nullptr);
  }

  bool has_started() const { return has_started_; }
  void stop() { never_run_ = tbb::task_handle(); }

 private:
  static void* run(void* self) {
    auto& worker = *static_cast<Worker*>(self);
    try {
      worker.arena_.execute([&] { worker.group_.wait(); });
    } catch (const std::bad_alloc&) {
      // Ignored: the other threads do this one's share.
    }
    return nullptr;
  }

  tbb::task_arena& arena_;
  tbb::task_group group_;
  /// A task that is never run. The thread works while it waits for this one.
  tbb::task_handle never_run_;
  pthread_t thread_{};
  bool has_started_ = false;
};

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  // Every slot is reserved for a thread of ours.
  tbb::task_arena arena(threads, threads);
  arena.initialize();
  std::deque<Worker> workers;
  while (std::ssize(workers) + 1 < threads) {
    if (workers.emplace_back(arena).has_started()) continue;
    const auto started = static_cast<int>(workers.size()) - 1;
    workers.clear();
    // The system has run out of threads or of address space, so leave some for the work.
    return with_threads(std::max(started / 2, 1), work);
  }
  arena.execute(work);
  for (Worker& worker : workers) worker.stop();
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void parallel_ranges(std::uint64_t count, std::uint64_t grain,
                     const std::function<void(std::uint64_t, std::uint64_t)>& body) {
  parallel_each((count + grain - 1) / grain, [&](std::uint64_t range) {
    body(range * grain, std::min(count, (range + 1) * grain));
  });
}

void parallel_each(std::uint64_t count, const std::function<void(std::uint64_t)>& body) {
  if (count == 1) return body(0);
  // Isolation keeps a waiting thread from starting a second tier while it holds the first's memory.
  tbb::this_task_arena::isolate([&] { run_loop(count, body); });
}

void run_together(std::size_t copies, const std::function<void()>& work) {
  if (copies == 1) return work();
  run_loop(copies, [&](std::uint64_t /*copy*/) { work(); });
}

}  // namespace solve
