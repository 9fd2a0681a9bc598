#include "solver/store/bytes.hpp"

#include <memory>
#include <new>

#include <xxhash.h>
#include <zstd.h>

namespace solve {

std::vector<std::string_view> texts_in(std::string_view bytes) {
  std::vector<std::string_view> texts;
  for (ByteReader reader(bytes); !reader.at_end();) texts.push_back(reader.text());
  return texts;
}

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

bool decompress(std::string_view frame, std::span<std::uint8_t> bytes) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  return ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), frame.data(),
                             frame.size()) == bytes.size();
}

}  // namespace solve
