#include "solver/store/compressor.hpp"

#include <new>

#include <zstd.h>

namespace solve {

Compressor::Compressor() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
}

std::string Compressor::frame_of(std::span<const std::uint8_t> bytes, int level) {
  frame_.resize(std::max(frame_.size(), ZSTD_compressBound(bytes.size())));
  const std::size_t size = ZSTD_compressCCtx(context_.get(), frame_.data(), frame_.size(),
                                             bytes.data(), bytes.size(), level);
  // With room for any frame, only an allocation can fail.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return frame_.substr(0, size);
}

CompressorPool::CompressorPool(int size) : all_(size) {
  for (Compressor& compressor : all_) free_.push_back(&compressor);
}

void CompressorPool::lend(const std::function<void(Compressor&)>& work) {
  const auto give_back = [this](Compressor* compressor) {
    const std::scoped_lock lock(mutex_);
    free_.push_back(compressor);
    returned_.notify_one();
  };
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [&] { return !free_.empty(); });
  const std::unique_ptr<Compressor, decltype(give_back)> lent(free_.back(), give_back);
  free_.pop_back();
  lock.unlock();
  work(*lent);
}

}  // namespace solve
