// What this process may really use, inside a container too.
#pragma once

#include <cstdint>
#include <filesystem>

#include "solver/cluster/cluster.hpp"

namespace solve::tools {

/// `root` stands for "/", where /proc and /sys are looked for.
std::uint64_t usable_memory(const std::filesystem::path& root = "/",
                            const Launch& launch = Launch::read());
int usable_threads(const std::filesystem::path& root = "/", const Launch& launch = Launch::read());

/// By default mpirun binds each of one or two ranks to a single core, whatever the machine has.
/// This undoes that. Call it before any thread starts.
void take_a_fair_share_of_cores();

}  // namespace solve::tools
