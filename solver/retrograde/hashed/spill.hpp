#pragma once

#include <span>
#include <string>

#include "solver/base/file.hpp"

namespace solve {

/// Blocks of bytes that wait in a file with no name, and take memory only while they are read.
class Spill {
 public:
  explicit Spill(const std::string& folder);
  Spill(const Spill&) = delete;
  Spill& operator=(const Spill&) = delete;
  ~Spill();

  /// Returns the block's offset.
  std::uint64_t add(std::span<const std::uint8_t> block);
  /// Ends the adding, and returns the address of offset 0.
  const std::uint8_t* map();
  /// Gives back the memory that reading a mapped block took. The block stays readable.
  void release(std::span<const std::uint8_t> block) const;

 private:
  File file_;
  std::uint64_t size_ = 0;
  std::uint8_t* mapped_ = nullptr;
};

}  // namespace solve
