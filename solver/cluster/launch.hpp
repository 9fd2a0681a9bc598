#pragma once

#include <cstdlib>
#include <functional>

namespace solve {

/// What mpirun or srun has told this process. It is known without starting MPI, which is slow.
struct Launch {
  using Environment = std::function<const char*(const char* name)>;
  static Launch read(const Environment& variable = std::getenv);

  bool by_mpirun = false;
  int ranks = 1;
  /// Those that share this machine. Under srun, the most on any machine.
  int ranks_here = 1;
  /// mpirun has bound this rank to some cores by its own default, which the user did not choose.
  bool bound_by_default = false;
  /// srun has started several tasks without PMIx, so they cannot find each other.
  bool unconnected = false;
};

}  // namespace solve
