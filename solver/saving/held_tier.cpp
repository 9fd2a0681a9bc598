#include "solver/saving/held_tier.hpp"

#include "solver/model/game_engines.hpp"
#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/store/bytes.hpp"

namespace solve {

HeldTier::HeldTier(const SaveContext& context, TierId id, SlotRange slots)
    : context_(context),
      id_(id),
      tier_(context.plan.tiers[id]),
      slots_(slots),
      cells_(slots.size() * tier_.cell_width),
      notes_(slots.size() * tier_.note_width) {}

TierData HeldTier::view(SlotRange slots) const {
  const std::uint64_t skipped = slots.first - slots_.first;
  return {cells_.data() + skipped * tier_.cell_width, notes_.data() + skipped * tier_.note_width,
          slots};
}

SlotRange HeldTier::pieces_touched() const {
  if (slots_.size() == 0) return {};
  return {slots_.first / context_.packing.piece_slots, context_.packing.piece_count(slots_.end)};
}

void HeldTier::unpack(const Piece& piece) const {
  const SlotRange all = context_.packing.slots_of(piece.id.number).within({0, tier_.slots});
  const SlotRange own = all.within(slots_);
  const auto fill = [&](const std::vector<std::string_view>& frames, std::uint32_t block_bytes,
                        const Buffer& array, int width) {
    unpack_blocks(frames, block_bytes, all.size() * width, (own.first - all.first) * width,
                  array.bytes().subspan((own.first - slots_.first) * width, own.size() * width));
  };
  fill(piece.cells, context_.packing.block_bytes, cells_, tier_.cell_width);
  fill(piece.notes, context_.packing.notes_block_bytes(), notes_, tier_.note_width);
}

SlotRange HeldTier::pieces_started() const {
  return {context_.packing.piece_count(slots_.first), context_.packing.piece_count(slots_.end)};
}

void HeldTier::complete_last_piece(Cluster& cluster) {
  const SlotRange first_piece =
      context_.packing.slots_of(slots_.first / context_.packing.piece_slots);
  const Shares shares(cluster.all_gather(slots_.size()));
  std::vector<std::vector<char>> leaving(cluster.size());
  if (first_piece.first < slots_.first && slots_.size() > 0) {
    std::vector<std::uint8_t> keys;
    const SlotContents head = contents(first_piece.within(slots_), keys);
    std::string message;
    put_number(message, head.counts);
    for (const auto bytes : {head.cells, head.keys, head.notes}) put_text(message, text_of(bytes));
    leaving[shares.holder(first_piece.first)].assign(message.begin(), message.end());
  }
  for (const std::vector<char>& message : cluster.all_to_all(leaving)) {
    if (message.empty()) continue;
    ByteReader reader({message.data(), message.size()});
    tail_.append({reader.number<Counts>(), bytes_of(reader.text()), bytes_of(reader.text()),
                  bytes_of(reader.text())});
  }
}

std::string HeldTier::pack(std::uint32_t piece, Compressor& compressor) const {
  std::vector<std::uint8_t> keys;
  const SlotContents own = contents(context_.packing.slots_of(piece).within(slots_), keys);
  if (piece + 1 < pieces_started().end || tail_.cells.empty()) {
    return pack_piece({id_, piece}, own, context_.packing, compressor);
  }
  Copy whole;
  whole.append(own);
  whole.append({tail_.counts, tail_.cells, tail_.keys, tail_.notes});
  return pack_piece({id_, piece}, {whole.counts, whole.cells, whole.keys, whole.notes},
                    context_.packing, compressor);
}

void HeldTier::Copy::append(const SlotContents& more) {
  counts += more.counts;
  cells.insert(cells.end(), more.cells.begin(), more.cells.end());
  keys.insert(keys.end(), more.keys.begin(), more.keys.end());
  notes.insert(notes.end(), more.notes.begin(), more.notes.end());
}

SlotContents HeldTier::contents(SlotRange slots, std::vector<std::uint8_t>& keys) const {
  if (const HashedSpace* hashed = HashedSpace::of(context_.space)) {
    const std::size_t width = context_.game.engines().key_bytes();
    keys.resize(slots.size() * width);
    for (std::uint64_t i = 0; i < slots.size(); ++i) {
      const State key = hashed->key_at({id_, slots.first + i});
      std::memcpy(&keys[i * width], key.words.data(), width);
    }
  }
  const TierData data = view(slots);
  return {context_.plan.covers_every_tier ? context_.space.count(id_, slots, data.cells) : Counts{},
          {data.cells, slots.size() * tier_.cell_width},
          keys,
          {data.notes, slots.size() * tier_.note_width}};
}

}  // namespace solve
