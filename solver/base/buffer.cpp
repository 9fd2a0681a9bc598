#include "solver/base/buffer.hpp"

#include <cstring>
#include <mutex>
#include <new>

#include <malloc.h>
#include <sys/mman.h>

#include "solver/base/memory.hpp"

namespace solve {
namespace {

constexpr std::size_t least_mapped = std::size_t{1} << 20;
constexpr std::align_val_t alignment{64};

}  // namespace

Buffer::Buffer(std::size_t size) : size_(size) {
  if (size == 0) return;
  require_room_for(size);
  if (size < least_mapped) {
    data_ = static_cast<std::uint8_t*>(std::memset(operator new(size, alignment), 0, size));
    return;
  }
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  madvise(pages, size, MADV_HUGEPAGE);
  data_ = static_cast<std::uint8_t*>(pages);
}

Buffer::~Buffer() {
  if (size_ >= least_mapped) {
    munmap(data_, size_);
  } else {
    operator delete(data_, alignment);
  }
}

void release_freed_memory() {
#ifdef __GLIBC__
  // Where another allocator has replaced malloc, the first call sets up glibc's heap, unlocked.
  static std::mutex trimming;
  const std::scoped_lock lock(trimming);
  malloc_trim(0);
#endif
}

}  // namespace solve
