#include "solver/retrograde/hashed/key_set.hpp"

#include "solver/base/hash.hpp"

namespace solve {

std::uint64_t KeySet::hash_at(std::uint32_t number, std::size_t key_words) const {
  Packer::Words key;
  packer_->unpack(record(number), key_words, key.data());
  return hash_words({key.data(), key_words});
}

void KeySet::grow(std::size_t key_words, const Packer& packer, MemoryMeter& meter) {
  constexpr std::uint64_t least_records = 12;
  const std::size_t stride = packer.bytes() + sizeof(Mark);
  std::uint64_t capacity = stride_ == 0 ? 0 : (records_.size() - Packer::padding) / stride_;
  if (size_ == capacity || stride != stride_) {
    capacity = std::uint64_t{size_} * 4 / 3 + least_records;
    Buffer larger = meter.buffer(capacity * stride + Packer::padding);
    if (stride == stride_) std::copy_n(records_.data(), size_ * stride, larger.data());
    for (std::uint32_t number = 0; stride != stride_ && number < size_; ++number) {
      Packer::Words words;
      packer_->unpack(record(number), packer.words(), words.data());
      packer.pack(words.data(), larger.data() + number * stride);
      larger.data()[(number + 1) * stride - 1] = mark(number);
    }
    meter.drop(records_);
    records_ = std::move(larger);
  }
  packer_ = &packer;
  stride_ = stride;
  const auto most_in_table = [&] { return table_.size() / sizeof(std::uint32_t) / 4 * 3; };
  if (size_ == most_in_table()) {
    rebuild_table(size_ == 0 ? 16 : 2 * (mask_ + std::uint64_t{1}), key_words, meter);
  }
  room_ = std::min(capacity, most_in_table());
}

void KeySet::rebuild_table(std::uint64_t places, std::size_t key_words, MemoryMeter& meter) {
  if (places > UINT32_MAX) throw ResourceError("a tier has too many positions for one process");
  meter.drop(table_);
  table_ = meter.buffer(places * sizeof(std::uint32_t));
  mask_ = places - 1;
  std::array<std::uint64_t, 32> hashes;
  for (std::uint32_t first = 0; first < size_; first += hashes.size()) {
    const std::uint32_t count = std::min<std::uint32_t>(hashes.size(), size_ - first);
    for (std::uint32_t i = 0; i < count; ++i) {
      hashes[i] = hash_at(first + i, key_words);
      prefetch_table(hashes[i]);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      std::uint32_t place = hashes[i] & mask_;
      while (table()[place] != 0) place = (place + 1) & mask_;
      table()[place] = tag_of(hashes[i]) | (first + i + 1);
    }
  }
}

}  // namespace solve
