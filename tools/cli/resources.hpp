// --memory and --threads: what the process may take, and how it is held to that.
#pragma once

#include "solver/base/memory.hpp"
#include "tools/input/arguments.hpp"

namespace solve::tools {

/// Only --memory and --threads, for use before the command line can be read in full.
Arguments resource_flags_in(const std::vector<std::string>& words);

/// Sets the process's memory limit by those flags, or else by what the machine has, and returns
/// it. Its threads are fewer than --threads where the memory cannot hold so many.
/// Throws InputError.
MemoryLimit limit_the_process(const Arguments& arguments, bool is_mpi_rank);

}  // namespace solve::tools
