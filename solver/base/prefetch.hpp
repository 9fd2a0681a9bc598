#pragma once

namespace solve {

/// Starts to load memory that will soon be read.
inline void prefetch_memory(const void* address) {
  __builtin_prefetch(address);
  // GCC takes a loop or a function that only prefetches for dead code, and deletes it.
  asm volatile("");
}

}  // namespace solve
