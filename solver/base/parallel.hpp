// The few parallel forms that most code needs, compiled once so that it need not include TBB.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>

namespace solve {

/// The address space that each further thread reserves.
inline constexpr std::size_t thread_stack_bytes = 4 << 20;

/// Runs `work` in a TBB arena of `threads` threads, even more than there are cores. If the system
/// cannot start so many, the arena has fewer.
void with_threads(int threads, const std::function<void()>& work);

/// The threads of the current arena.
int thread_count();

/// Calls `body(begin, end)` on ranges that cover 0..count, each at most `grain` long and starting
/// at a multiple of it. A thread that waits here takes no unrelated work.
void parallel_ranges(std::uint64_t count, std::uint64_t grain,
                     const std::function<void(std::uint64_t, std::uint64_t)>& body);

/// Calls `body(i)` for each i in 0..count, for items that are each worth a task.
void parallel_each(std::uint64_t count, const std::function<void(std::uint64_t)>& body);

/// Runs `copies` of `work` at once. Unlike the loops above, a thread that has finished its copy
/// helps with the parallel work inside the others.
void run_together(std::size_t copies, const std::function<void()>& work);

/// An item that is made once, by the first thread that asks for it.
template <class Item>
class Lazy {
 public:
  template <class Make>
  const Item& get(Make make) const {
    std::call_once(made_, [&] { item_ = std::make_unique<Item>(make()); });
    return *item_;
  }

 private:
  mutable std::once_flag made_;
  mutable std::unique_ptr<Item> item_;
};

}  // namespace solve
