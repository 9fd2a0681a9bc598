#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "solver/error.hpp"

namespace solve {

/// Zeroed bytes, aligned to 64. A large buffer is mapped, on huge pages where the system has
/// them: it costs nothing until it is touched, and goes back to the system when it is dropped.
class Buffer {
 public:
  Buffer() = default;
  /// Throws std::bad_alloc.
  explicit Buffer(std::size_t size);
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Buffer();

  std::size_t size() const { return size_; }
  std::uint8_t* data() const { return data_; }
  std::span<std::uint8_t> bytes() const { return {data_, size_}; }
  template <class Item>
  std::span<Item> as() const {
    return {reinterpret_cast<Item*>(data_), size_ / sizeof(Item)};
  }

 private:
  std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

/// Counts the bytes that some work holds, against a limit. Threads may share it.
class MemoryMeter {
 public:
  struct Exceeded : ResourceError {
    Exceeded() : ResourceError("this needs more memory than --memory allows; raise it") {}
  };

  explicit MemoryMeter(std::uint64_t bytes) : limit_(bytes) {}

  void take(std::uint64_t bytes) {
    if (held_.fetch_add(bytes) + bytes > limit_) throw Exceeded();
  }
  void give_back(std::uint64_t bytes) { held_ -= bytes; }
  Buffer buffer(std::uint64_t bytes) {
    take(bytes);
    return Buffer(bytes);
  }
  void drop(Buffer& buffer) {
    give_back(buffer.size());
    buffer = {};
  }

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> held_ = 0;
};

/// Gives the system back the pages of small buffers that were dropped, which the heap would keep.
void release_freed_memory();

}  // namespace solve
