// What this process may really use, inside a container too.
#pragma once

#include <cstdint>
#include <filesystem>

namespace solve::tools {

/// `root` stands for "/", where /proc and /sys are looked for.
std::uint64_t usable_memory(const std::filesystem::path& root = "/");
int usable_threads(const std::filesystem::path& root = "/");

}  // namespace solve::tools
