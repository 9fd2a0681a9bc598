#include "games/quixo/engines/boards.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/bits.hpp"

namespace solve::quixo {
namespace {

using Word = BoardSet::Word;

constexpr int word_bits = 128;
constexpr int half_turn = 3;

// Calls visit(first, second) for every way to fill the cells.
template <class Visit>
void each_filling(unsigned cells, const Visit& visit) {
  for (unsigned first = cells;; first = (first - 1) & cells) {
    const unsigned rest = cells & ~first;
    for (unsigned second = rest;; second = (second - 1) & rest) {
      visit(static_cast<Cells>(first), static_cast<Cells>(second));
      if (second == 0) break;
    }
    if (first == 0) break;
  }
}

void add_bit(Word& word, std::uint32_t place) {
  word[place / 64] |= bit<std::uint64_t>(place % 64);
}

using Square = std::array<Word, word_bits>;

template <int Distance>
void swap_quarters(Square& square) {
  constexpr std::uint64_t mask = ~std::uint64_t{0} / (bit<std::uint64_t>(Distance) + 1);
  for (int first = 0; first < word_bits; first += 2 * Distance) {
    for (int row = first; row < first + Distance; ++row) {
      const Word differing = ((square[row] >> Distance) ^ square[row + Distance]) & mask;
      square[row + Distance] ^= differing;
      square[row] ^= differing << Distance;
    }
  }
  if constexpr (Distance > 1) swap_quarters<Distance / 2>(square);
}

void transpose(Square& square) {
  for (int row = 0; row < 64; ++row) {
    const Word upper = square[row];
    const Word lower = square[row + 64];
    square[row] = Word{upper[0], lower[0]};
    square[row + 64] = Word{upper[1], lower[1]};
  }
  swap_quarters<32>(square);
}

}  // namespace

std::uint64_t Boards::set_bytes(const Quixo& game) {
  const int corner = game.size() / 2;
  return std::llround(std::pow(3, game.size() * game.size() - corner * corner)) * sizeof(Word);
}

Boards::Boards(const Quixo& game) : game_(game) {
  const int size = game.size();
  Cells lower_rows = 0;
  Cells left_columns = 0;
  for (const int cell : EachBit(game.cells())) {
    const int file = cell % max_size;
    const int row = cell / max_size;
    if (row < size - size / 2) lower_rows |= cell_at(file, row);
    if (file < size - size / 2) left_columns |= cell_at(file, row);
    if (std::max(file, row) < size / 2) near_ |= cell_at(file, row);
  }
  far_ = game.transform(near_, half_turn);

  const auto weigh = [&](Cells cell, std::uint32_t weight) {
    for (int byte = 0; byte < 256; ++byte) {
      if ((byte & cell) != 0) digits_[0][byte] += weight;
      if ((byte << 8 & cell) != 0) digits_[1][byte] += weight;
    }
  };
  for (const int cell : EachBit(near_)) {
    weigh(bit<Cells>(cell), corner_states_ * word_bits);
    weigh(game.transform(bit<Cells>(cell), half_turn), corner_states_);
    corner_states_ *= 3;
  }
  words_ = corner_states_;
  const Cells middle = game.cells() & ~near_ & ~far_;
  for (const int cell : EachBit(middle)) {
    weigh(bit<Cells>(cell), words_ * word_bits);
    words_ *= 3;
  }

  bands_ = {band(lower_rows), band(left_columns)};
  each_filling(middle, [&](Cells first, Cells second) {
    const std::uint32_t own = number(first, second);
    const std::uint32_t turned =
        number(game.transform(first, half_turn), game.transform(second, half_turn));
    if (own <= turned) turns_.push_back({own / word_bits, turned / word_bits});
  });
}

Boards::Band Boards::band(Cells cells) const {
  const auto word_of = [&](Cells first, Cells second) { return number(first, second) / word_bits; };
  Band band;
  const auto add = [&](int pusher, std::uint32_t earlier, std::uint32_t later) {
    band.steps[0][pusher].push_back({later, earlier});
    band.steps[1][pusher].push_back({earlier, later});
  };
  each_filling(game_.cells() & ~cells & ~far_,
               [&](Cells first, Cells second) { band.bases.push_back(word_of(first, second)); });
  each_filling(cells, [&](Cells mover, Cells opponent) {
    game_.moves({mover, opponent}, [&](Push push) {
      if ((push.span & ~cells) != 0) return;
      const Position next = Quixo::play({mover, opponent}, push);
      add(0, word_of(mover, opponent), word_of(next.opponent, next.mover));
      add(1, word_of(opponent, mover), word_of(next.mover, next.opponent));
    });
  });
  // Writes run through memory in order. Steps to one word are kept apart, since each would wait
  // for the last one's store.
  for (auto& by_pusher : band.steps) {
    for (std::vector<Step>& steps : by_pusher) {
      std::ranges::sort(steps, {},
                        [&](Step step) { return std::pair(step.to / corner_states_, step.from); });
    }
  }
  return band;
}

BoardSet Boards::all() const {
  Word full{};
  for (std::uint32_t place = 0; place < corner_states_; ++place) add_bit(full, place);
  BoardSet boards = none();
  std::ranges::fill(boards.words(), full);
  return boards;
}

BoardSet Boards::with_line_of(Player player) const {
  const auto number_for_player = [&](Cells own, Cells others) {
    return player == Player::first ? number(own, others) : number(others, own);
  };
  BoardSet boards = none();
  const unsigned word_cells = game_.cells() & ~far_;
  Word lines{};
  unsigned lines_of = ~0U;
  each_filling(word_cells, [&](Cells own, Cells others) {
    if (std::exchange(lines_of, own) != own) {
      lines = Word{};
      each_filling(far_, [&](Cells far_own, Cells far_others) {
        if (game_.has_line(own | far_own)) add_bit(lines, number_for_player(far_own, far_others));
      });
    }
    boards.words()[number_for_player(own, others) / word_bits] = lines;
  });
  return boards;
}

void Boards::before(const BoardSet& boards, Player pusher, BoardSet& out) const {
  push(boards, pusher, false, out);
}

void Boards::after(const BoardSet& boards, Player pusher, BoardSet& out) const {
  push(boards, pusher, true, out);
}

void Boards::push(const BoardSet& boards, Player pusher, bool forwards, BoardSet& out) const {
  std::ranges::fill(out.words(), Word{});
  for (const Band& band : bands_) {
    const std::vector<Step>& steps = band.steps[forwards ? 1 : 0][static_cast<int>(pusher)];
    parallel_ranges(band.bases.size(), 9, [&](std::uint64_t first, std::uint64_t end) {
      for (std::uint64_t base = first; base < end; ++base) {
        const Word* read = boards.words().data() + band.bases[base];
        Word* written = out.words().data() + band.bases[base];
        for (const Step step : steps) written[step.to] |= read[step.from];
      }
    });
  }
  join_with_turned(out);
}

void Boards::join_with_turned(BoardSet& boards) const {
  parallel_ranges(turns_.size(), 256, [&](std::uint64_t first, std::uint64_t end) {
    on_best_cpu_path([&](auto /*path*/) {
      const auto join = [&](const Word* from, Word* to) {
        Square square{};
        std::copy_n(from, corner_states_, square.begin());
        transpose(square);
        for (std::uint32_t row = 0; row < corner_states_; ++row) to[row] |= square[row];
      };
      for (std::uint64_t index = first; index < end; ++index) {
        Word* own = boards.words().data() + turns_[index].from;
        Word* turned = boards.words().data() + turns_[index].to;
        join(own, turned);
        join(turned, own);
      }
    });
  });
}

}  // namespace solve::quixo
