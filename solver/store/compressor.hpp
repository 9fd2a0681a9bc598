#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

struct ZSTD_CCtx_s;

namespace solve {

/// Makes zstd frames, and keeps its tables from one to the next.
class Compressor {
 public:
  /// The most memory that zstd's tables and a frame take, for the blocks of a table file.
  static constexpr std::uint64_t most_bytes = 2 << 20;

  Compressor();

  std::string frame_of(std::span<const std::uint8_t> bytes, int level);

 private:
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  std::string frame_;
};

/// A compressor is too large for each thread to have its own, so threads take turns with a few.
class CompressorPool {
 public:
  explicit CompressorPool(int size);

  /// Waits until one is free.
  void lend(const std::function<void(Compressor&)>& work);

 private:
  std::vector<Compressor> all_;
  std::vector<Compressor*> free_;
  std::mutex mutex_;
  std::condition_variable returned_;
};

}  // namespace solve
