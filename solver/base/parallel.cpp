#include "solver/base/parallel.hpp"

#include <algorithm>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace solve {
namespace {

// By default, an exception in an outer loop cancels the inner ones, which then return as if they
// had finished. With a context of its own, a loop either finishes or throws.
void run_loop(std::uint64_t count, const std::function<void(std::uint64_t)>& body) {
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::uint64_t{0}, count, body, context);
}

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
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
