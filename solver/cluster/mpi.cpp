#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "solver/budget.hpp"
#include "solver/cluster/cluster.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

#ifdef SOLVE_HAS_MPI
#define OMPI_SKIP_MPICXX
#include <mpi.h>
#endif

namespace solve {
namespace {

/// Starting MPI takes a good part of a second, so a process that runs alone never does.
bool launched_with_others() {
  const auto above_one = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && parse_integer(value) > 1;
  };
  return above_one("OMPI_COMM_WORLD_SIZE") ||
         (std::getenv("PMIX_RANK") != nullptr && above_one("SLURM_STEP_NUM_TASKS"));
}

#ifdef SOLVE_HAS_MPI

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~MpiCluster() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  std::uint64_t traffic() const override { return traffic_; }

  void send(int to, std::string_view message) override {
    const std::uint64_t length = message.size();
    MPI_Request request = nullptr;
    MPI_Issend(&length, 1, MPI_UINT64_T, to, 0, MPI_COMM_WORLD, &request);
    wait_for_peer(request);
    for (std::uint64_t at = 0; at < length; at += longest_part) {
      MPI_Send(message.data() + at, static_cast<int>(std::min(longest_part, length - at)), MPI_BYTE,
               to, 0, MPI_COMM_WORLD);
    }
    traffic_ += sizeof length + length;
  }

  std::string receive(int from) override {
    std::uint64_t length = 0;
    MPI_Request request = nullptr;
    MPI_Irecv(&length, 1, MPI_UINT64_T, from, 0, MPI_COMM_WORLD, &request);
    wait_for_peer(request);
    std::string message(length, '\0');
    for (std::uint64_t at = 0; at < length; at += longest_part) {
      MPI_Recv(message.data() + at, static_cast<int>(std::min(longest_part, length - at)), MPI_BYTE,
               from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    return message;
  }

  [[noreturn]] void abort(int status) override {
    MPI_Abort(MPI_COMM_WORLD, status);
    std::_Exit(status);
  }

 private:
  /// MPI counts in ints.
  static constexpr std::uint64_t longest_part = 1 << 30;

  /// MPI's own wait spins, which would take a core from a process that has work.
  static void wait_for_peer(MPI_Request& request) {
    constexpr int spins = 200;
    for (int tries = 0;; tries = std::min(tries + 1, spins)) {
      int done = 0;
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
      if (done != 0) return;
      if (was_interrupted()) throw Stopped("interrupted before there was an answer");
      if (tries == spins) std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }

  int rank_ = 0;
  int size_ = 1;
  std::uint64_t traffic_ = 0;
};

#endif

}  // namespace

std::unique_ptr<Cluster> join_cluster() {
  if (!launched_with_others()) return nullptr;
#ifdef SOLVE_HAS_MPI
  return std::make_unique<MpiCluster>();
#else
  throw InputError("this build has no MPI; install Open MPI and build again, or run one process");
#endif
}

}  // namespace solve
