#include "solver/retrograde/hashed/spill.hpp"

#include <sys/mman.h>

namespace solve {
namespace {

/// A multiple of any page size, and what Linux maps at once around a page that is read.
constexpr std::uint64_t block_alignment = 1 << 16;

}  // namespace

Spill::Spill(const std::string& folder) : file_(File::unnamed(folder)) {}

Spill::~Spill() {
  if (mapped_ != nullptr) munmap(mapped_, size_);
}

std::uint64_t Spill::add(std::span<const std::uint8_t> block) {
  const std::uint64_t offset = (size_ + block_alignment - 1) / block_alignment * block_alignment;
  file_.write_at(offset, {reinterpret_cast<const char*>(block.data()), block.size()});
  size_ = offset + block.size();
  return offset;
}

const std::uint8_t* Spill::map() {
  void* pages = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file_.descriptor(), 0);
  if (pages == MAP_FAILED) file_.fail("map");
  return mapped_ = static_cast<std::uint8_t*>(pages);
}

void Spill::release(std::span<const std::uint8_t> block) const {
  madvise(mapped_ + (block.data() - mapped_), block.size(), MADV_DONTNEED);
}

}  // namespace solve
