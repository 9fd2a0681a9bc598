#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "solver/base/budget.hpp"
#include "solver/cluster/cluster.hpp"
#include "solver/error.hpp"

#ifdef SOLVE_HAS_MPI
#define OMPI_SKIP_MPICXX
#include <mpi.h>
#endif

namespace solve {
namespace {

#ifdef SOLVE_HAS_MPI

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) {
      MPI_Finalize();
      throw InputError("this MPI does not allow threads; use Open MPI, or run one process");
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~MpiCluster() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  [[noreturn]] void abort(int status) override {
    MPI_Abort(MPI_COMM_WORLD, status);
    std::_Exit(status);
  }

 private:
  /// MPI counts in ints.
  static constexpr std::uint64_t longest_part = 1 << 30;
  static constexpr int greeting_tag = 0;
  static constexpr int data_tag = 1;

  void carry(const Outgoing& out, const Incoming& in) override {
    greet(out, in);
    std::vector<MPI_Request> requests;
    for (int other = 0; other < size_; ++other) {
      for (std::uint64_t at = 0; at < in[other].size(); at += longest_part) {
        MPI_Irecv(&in[other][at], part_length(in[other].size() - at), MPI_BYTE, other, data_tag,
                  MPI_COMM_WORLD, &requests.emplace_back());
      }
      for (std::uint64_t at = 0; at < out[other].size(); at += longest_part) {
        MPI_Isend(&out[other][at], part_length(out[other].size() - at), MPI_BYTE, other, data_tag,
                  MPI_COMM_WORLD, &requests.emplace_back());
      }
    }
    MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  }

  static int part_length(std::uint64_t left) {
    return static_cast<int>(std::min(longest_part, left));
  }

  /// Waits until the other ends are ready for these messages. MPI's own wait spins, which would
  /// take a core from a process that has work, and heeds no interrupt.
  void greet(const Outgoing& out, const Incoming& in) const {
    std::vector<MPI_Request> requests;
    for (int other = 0; other < size_; ++other) {
      if (out[other].empty() && in[other].empty()) continue;
      MPI_Irecv(nullptr, 0, MPI_BYTE, other, greeting_tag, MPI_COMM_WORLD,
                &requests.emplace_back());
      MPI_Isend(nullptr, 0, MPI_BYTE, other, greeting_tag, MPI_COMM_WORLD,
                &requests.emplace_back());
    }
    constexpr int spins = 200;
    for (int tries = 0;; tries = std::min(tries + 1, spins)) {
      int done = 0;
      MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
      if (done != 0) return;
      if (was_interrupted()) throw ClusterFailure{std::make_exception_ptr(Budget::interruption())};
      if (tries == spins) std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
  }

  int rank_ = 0;
  int size_ = 1;
};

#endif

}  // namespace

std::unique_ptr<Cluster> join_cluster() {
  if (Launch::read().unconnected) {
    throw InputError(
        "srun started several tasks without PMIx, so each would do all the work alone; use "
        "'srun --mpi=pmix' or mpirun. For separate runs on purpose, unset SLURM_STEP_NUM_TASKS");
  }
  // Starting MPI takes a good part of a second, so a process that runs alone never does.
  if (Launch::read().ranks == 1) return nullptr;
#ifdef SOLVE_HAS_MPI
  return std::make_unique<MpiCluster>();
#else
  throw InputError("this build has no MPI; install Open MPI and build again, or run one process");
#endif
}

}  // namespace solve
