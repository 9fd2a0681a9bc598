#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "solver/cluster/cluster.hpp"

namespace solve::testing {

/// A cluster in one process, so that its tests need no MPI and run under the sanitizers.
class ThreadRank final : public Cluster {
 public:
  struct Mail {
    explicit Mail(int ranks) : size(ranks), boxes(ranks * ranks) {}

    int size;
    std::mutex mutex;
    std::condition_variable posted;
    std::vector<std::deque<std::vector<std::byte>>> boxes;
    bool lost_a_rank = false;
  };

  ThreadRank(Mail& mail, int rank) : mail_(mail), rank_(rank) {}

  int rank() const override { return rank_; }
  int size() const override { return mail_.size; }
  [[noreturn]] void abort(int /*status*/) override { throw std::logic_error("aborted"); }

 private:
  void carry(const Outgoing& out, const Incoming& in) override {
    std::unique_lock lock(mail_.mutex);
    for (int to = 0; to < size(); ++to) {
      if (!out[to].empty()) box(rank_, to).emplace_back(out[to].begin(), out[to].end());
    }
    mail_.posted.notify_all();
    for (int from = 0; from < size(); ++from) {
      if (in[from].empty()) continue;
      auto& messages = box(from, rank_);
      mail_.posted.wait(lock, [&] { return !messages.empty() || mail_.lost_a_rank; });
      if (messages.empty()) throw std::runtime_error("a rank was lost");
      if (messages.front().size() != in[from].size())
        throw std::logic_error("ranks are out of step");
      std::ranges::copy(messages.front(), in[from].begin());
      messages.pop_front();
      mail_.posted.notify_all();
    }
    // A real send waits for its receiver, so it can deadlock.
    for (int to = 0; to < size(); ++to) {
      mail_.posted.wait(lock, [&] { return box(rank_, to).empty() || mail_.lost_a_rank; });
    }
  }

  std::deque<std::vector<std::byte>>& box(int from, int to) {
    return mail_.boxes[from * size() + to];
  }

  Mail& mail_;
  int rank_;
};

/// Runs `work` as each rank, and throws what the first to fail threw.
inline void as_ranks(int ranks, const std::function<void(Cluster&)>& work) {
  ThreadRank::Mail mail(ranks);
  std::exception_ptr failure;
  std::vector<std::future<void>> running;
  running.reserve(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    running.push_back(std::async(std::launch::async, [&, rank] {
      try {
        ThreadRank cluster(mail, rank);
        work(cluster);
      } catch (...) {
        const std::scoped_lock lock(mail.mutex);
        if (!std::exchange(mail.lost_a_rank, true)) failure = std::current_exception();
        mail.posted.notify_all();
      }
    }));
  }
  running.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace solve::testing
