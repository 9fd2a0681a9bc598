// The only part of hashed storage that is compiled for each game: it turns positions into words.
#pragma once

#include <span>

#include "solver/base/cpu.hpp"
#include "solver/base/hash.hpp"
#include "solver/model/expansion.hpp"

namespace solve {

template <Playable G>
int stage_of(const G& game, const PositionOf<G>& position) {
  if constexpr (HasStages<G>) return game.stage(position);
  return 0;
}

template <Playable G>
class Records {
  using Position = PositionOf<G>;
  using Key = KeyOf<G>;

 public:
  explicit Records(const G& game) : game_(game) {}

  std::size_t key_bytes() const {
    if constexpr (DeclaresKeyBits<G>) {
      return std::clamp<std::size_t>((game_.key_bits() + 7) / 8, 1, sizeof(Key));
    }
    return sizeof(Key);
  }
  RecordShape shape() const {
    return {words_for(key_bytes()), KeysArePositions<G> ? 0 : words_for(sizeof(Position))};
  }

  void expand(std::span<const std::uint64_t> words, bool keys_only, Expansion& out) const {
    const RecordShape own = shape();
    std::vector<Position> positions;
    positions.reserve(words.size() / own.input_words());
    for (std::size_t at = 0; at < words.size(); at += own.input_words()) {
      positions.push_back(position_in(&words[at], own));
    }
    out.reset(positions.size());
    out.moves.reset(keys_only ? own.key_words : own.words());
    const auto finished = [&](std::size_t i, Value value) {
      out.endings[i] = Outcome::of(value, 0);
      out.run_ends[i] = out.moves.size();
    };
    const auto add = [&](std::size_t i, const Key& key, const Position& next, Turn turn) {
      write(key, next, turn, keys_only, out.moves.append());
      out.run_ends[i] = out.moves.size();
    };
    if constexpr (ChecksSymmetries<G>) {
      game_.expand_to_keys(
          positions, keys_only, finished,
          [&](std::size_t i, const Key& key, Turn turn) { add(i, key, key, turn); });
    } else {
      on_best_cpu_path([&](auto /*path*/) {
        expand_each(positions, finished, [&](std::size_t i, const Position& next, Turn turn) {
          add(i, key_of(game_, next), next, turn);
        });
      });
    }
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (!out.endings[i].exists() && out.run_ends[i] <= out.first_move(i)) throw_no_move();
    }
  }

  void weigh(std::span<const std::uint64_t> words, std::span<std::uint64_t> weights) const {
    const RecordShape own = shape();
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const Position position = position_in(&words[i * own.input_words()], own);
      if constexpr (HasKeyWeight<G>) {
        weights[i] = game_.key_weight(position);
      } else {
        weights[i] = class_size(game_, position);
      }
    }
  }

 private:
  template <class Finished, class Visit>
  void expand_each(std::span<const Position> positions, Finished finished, Visit visit) const {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (const auto result = game_.result(positions[i])) {
        finished(i, *result);
        continue;
      }
      for_each_successor(game_, positions[i],
                         [&](typename G::Move /*move*/, const Position& next, Turn turn) {
                           visit(i, next, turn);
                         });
    }
  }

  template <Packed T>
  static auto words_of(const T& value) {
    std::array<std::uint64_t, words_for(sizeof(T))> words{};
    std::memcpy(words.data(), &value, sizeof(T));
    return words;
  }

  static Position position_in(const std::uint64_t* words, RecordShape shape) {
    std::array<std::uint64_t, words_for(sizeof(Position))> padded{};
    for (std::size_t i = 0; i < padded.size(); ++i) {
      if (i < shape.input_words()) padded[i] = words[i];
    }
    Position position;
    std::memcpy(static_cast<void*>(&position), padded.data(), sizeof position);
    return position;
  }

  void write(const Key& own_key, const Position& next, Turn turn, bool keys_only,
             std::uint64_t* out) const {
    const auto key = words_of(own_key);
    const std::size_t bytes = key_bytes();
    const std::size_t words = words_for(bytes);
    *out++ = hash_words({key.data(), words});
    *out++ = Reached::tag(stage_of(game_, next), turn);
    std::uint64_t excess = bytes % 8 == 0 ? 0 : key[words - 1] >> 8 * (bytes % 8);
    for (std::size_t i = 0; i < key.size(); ++i) {
      if (i < words) {
        *out++ = key[i];
      } else {
        excess |= key[i];
      }
    }
    if (excess != 0) throw std::logic_error("a key has more bits than key_bits() allows");
    if (!KeysArePositions<G> && !keys_only) std::ranges::copy(words_of(next), out);
  }

  const G& game_;
};

}  // namespace solve
