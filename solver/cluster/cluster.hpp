#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/retrograde/exchange.hpp"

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
class Cluster : public Exchange {
 public:
  /// Ends every process with this exit status, when one of them cannot go on.
  [[noreturn]] virtual void abort(int status) = 0;
  /// Bytes that this process has sent.
  std::uint64_t traffic() const { return traffic_; }

  /// Once this deadline has passed, the calls that all ranks make together throw AgreedFailure.
  /// A rank that stopped by its own clock would leave the others waiting.
  void set_deadline(std::optional<Budget::Clock::time_point> deadline) { deadline_ = deadline; }

  void send(int to, std::string_view message);
  std::string receive(int from);

  // Every rank calls the methods below, in the same order.

  /// Gives every rank the message of `from`.
  std::string broadcast(int from, std::string message);

  /// Runs `step`. If it ends in bad input or a shortage on any rank, all throw AgreedFailure. A
  /// rank that is alone throws the cause itself.
  void agree_on(const std::function<void()>& step) final;

 protected:
  /// The transport behind `send_receive`.
  virtual void carry(const Outgoing& out, const Incoming& in) = 0;

 private:
  void send_receive(const Outgoing& out, const Incoming& in) final;
  std::vector<std::uint64_t> all_to_all_numbers(const std::vector<std::uint64_t>& numbers) final;
  /// Copies the bytes of `from` to the same place on the other ranks.
  void copy_to_all(int from, std::span<std::byte> bytes);

  std::uint64_t traffic_ = 0;
  std::optional<Budget::Clock::time_point> deadline_;
};

/// A cluster of one, which any number of threads may use.
Cluster& cluster_of_one();

inline Cluster& cluster_of(const Budget& budget) {
  return budget.cluster != nullptr ? *budget.cluster : cluster_of_one();
}

/// The processes that mpirun or srun started with this one, or null if it runs alone. Throws
/// InputError if there are several and this build has no MPI.
std::unique_ptr<Cluster> join_cluster();

/// What mpirun or srun has told this process. It is known without starting MPI, which is slow.
struct Launch {
  using Environment = std::function<const char*(const char* name)>;
  static Launch read(const Environment& variable = std::getenv);

  bool by_mpirun = false;
  int ranks = 1;
  /// The ranks that share this machine. Under srun, the most on any machine.
  int ranks_here = 1;
  /// mpirun has bound this rank to some cores by its own default, which the user did not choose.
  bool bound_by_default = false;
  /// srun has started several tasks without PMIx, so they cannot find each other.
  bool unconnected = false;
};

}  // namespace solve
