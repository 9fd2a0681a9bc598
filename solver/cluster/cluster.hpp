#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace solve {

/// Processes that exchange messages. Rank 0 leads. One thread at a time may use it.
class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// Both may wait for the other side, and throw Stopped if the run is interrupted meanwhile.
  virtual void send(int to, std::string_view message) = 0;
  virtual std::string receive(int from) = 0;
  /// Ends every process with this exit status, when one of them cannot go on.
  [[noreturn]] virtual void abort(int status) = 0;
  /// Bytes that this process has sent.
  virtual std::uint64_t traffic() const = 0;

  /// Every process calls it, and gets the message of `from`.
  std::string broadcast(int from, std::string message);
};

/// The processes that mpirun or srun started with this one, or null if it runs alone. Throws
/// InputError if there are several and this build has no MPI.
std::unique_ptr<Cluster> join_cluster();

}  // namespace solve
