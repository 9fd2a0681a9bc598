#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

namespace solve::tools {

/// Does the work of several threads on one of its own, a piece at a time.
class OneThread {
 public:
  /// Waits for the work, and throws what it throws.
  void run(const std::function<void()>& work) {
    const std::scoped_lock in_turn(callers_);
    std::unique_lock lock(mutex_);
    std::future<void> done = (task_ = std::packaged_task<void()>(work)).get_future();
    lock.unlock();
    has_task_.notify_one();
    done.get();
  }

 private:
  void work_until(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (has_task_.wait(lock, stop, [this] { return task_.valid(); })) {
      std::exchange(task_, {})();
    }
  }

  std::mutex callers_;
  std::mutex mutex_;
  std::condition_variable_any has_task_;
  std::packaged_task<void()> task_;
  std::jthread thread_{[this](const std::stop_token& stop) { work_until(stop); }};
};

}  // namespace solve::tools
