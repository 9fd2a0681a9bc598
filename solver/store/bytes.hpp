// Little-endian numbers, checksums and compressed blocks: what the stored formats are made of.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "solver/error.hpp"

namespace solve {

static_assert(std::endian::native == std::endian::little, "table files are little-endian");

template <class Number>
void put_number(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

/// Its length, then itself.
inline void put_text(std::string& bytes, std::string_view text) {
  put_number<std::uint64_t>(bytes, text.size());
  bytes += text;
}

/// Reads from the front. Throws DamagedTable at the end of the bytes.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  std::string_view take(std::uint64_t length) {
    if (length > rest_.size()) throw DamagedTable("a stored part is shorter than it says");
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return taken;
  }
  template <class Number>
  Number number() {
    Number number{};
    std::memcpy(static_cast<void*>(&number), take(sizeof number).data(), sizeof number);
    return number;
  }
  std::string_view text() { return take(number<std::uint64_t>()); }

 private:
  std::string_view rest_;
};

/// The texts that put_text wrote one after another.
std::vector<std::string_view> texts_in(std::string_view bytes);

inline std::string_view text_of(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// XXH3, 64 bits, with no seed.
std::uint64_t checksum(std::string_view bytes);

/// False unless the zstd frame fills `bytes` exactly.
bool decompress(std::string_view frame, std::span<std::uint8_t> bytes);

}  // namespace solve
