#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/base/budget.hpp"

namespace solve {

/// Thrown on every rank at the same step, so that the cluster can go on to other work.
struct AgreedFailure {
  std::exception_ptr cause;
};

/// Thrown on rank 0 when it fails while other ranks are at work. They can then only be aborted.
struct ClusterFailure {
  std::exception_ptr cause;
};

/// Processes that exchange messages. Rank 0 leads. One thread at a time may use it. Whatever waits
/// for another rank throws ClusterFailure if the run is interrupted meanwhile.
class Cluster {
 public:
  /// Both are by rank.
  using Outgoing = std::vector<std::span<const std::byte>>;
  using Incoming = std::vector<std::span<std::byte>>;

  virtual ~Cluster() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// Ends every process with this exit status, when one of them cannot go on.
  [[noreturn]] virtual void abort(int status) = 0;
  /// Bytes that this process has sent.
  std::uint64_t traffic() const { return traffic_; }

  /// While there is one, the calls that all ranks make together throw AgreedFailure once it has
  /// passed. A rank that stopped by its own clock would leave the others waiting.
  void set_deadline(std::optional<Budget::Clock::time_point> deadline) { deadline_ = deadline; }

  /// Sends and receives at once, where both ends know the sizes. It waits only for the ranks with
  /// which there are bytes to trade, and there are none with itself.
  void trade(const Outgoing& out, const Incoming& in);
  void send(int to, std::string_view message);
  std::string receive(int from);

  // Every rank calls the rest, in the same order.

  /// Gives every rank the message of `from`.
  std::string broadcast(int from, std::string message);
  /// Copies the bytes of `from` to `copy` on the other ranks.
  void broadcast(int from, std::span<const std::byte> own, std::span<std::byte> copy);
  /// Every rank's number, by rank.
  std::vector<std::uint64_t> gather(std::uint64_t own);
  std::uint64_t most(std::uint64_t own);
  std::uint64_t least(std::uint64_t own) { return ~most(~own); }
  std::uint64_t sum(std::uint64_t own);

  /// Sends each rank its items, and returns those that each has sent here.
  template <class Item>
  std::vector<std::vector<Item>> exchange(const std::vector<std::vector<Item>>& items) {
    std::vector<std::uint64_t> counts(size());
    for (int other = 0; other < size(); ++other) counts[other] = items[other].size();
    counts = exchange_numbers(counts);
    std::vector<std::vector<Item>> received(size());
    received[rank()] = items[rank()];
    Outgoing out(size());
    Incoming in(size());
    for (int other = 0; other < size(); ++other) {
      if (other == rank()) continue;
      received[other].resize(counts[other]);
      out[other] = std::as_bytes(std::span(items[other]));
      in[other] = std::as_writable_bytes(std::span(received[other]));
    }
    trade(out, in);
    return received;
  }

  /// Runs `step`. If it ends in bad input or a shortage on any rank, all throw AgreedFailure. A
  /// rank that is alone throws the cause itself.
  void agree_on(const std::function<void()>& step);

 protected:
  /// The transport behind `trade`.
  virtual void carry(const Outgoing& out, const Incoming& in) = 0;

 private:
  std::vector<std::uint64_t> exchange_numbers(const std::vector<std::uint64_t>& numbers);

  std::uint64_t traffic_ = 0;
  std::optional<Budget::Clock::time_point> deadline_;
};

/// A cluster of one, which any number of threads may use.
Cluster& alone();

inline Cluster& cluster_of(const Budget& budget) {
  return budget.cluster != nullptr ? *budget.cluster : alone();
}

/// The processes that mpirun or srun started with this one, or null if it runs alone. Throws
/// InputError if there are several and this build has no MPI.
std::unique_ptr<Cluster> join_cluster();

}  // namespace solve
