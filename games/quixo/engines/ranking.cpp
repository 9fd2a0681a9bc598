#include "games/quixo/engines/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "games/quixo/engines/game.hpp"
#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/bits.hpp"

namespace solve::quixo {
namespace {

using Word = BoardSet::Word;

constexpr CellFormat format = CellFormat::wide;
constexpr std::uint64_t runs_per_task = 64;

// A slot that no level has settled yet.
struct Open {
  std::uint16_t offset;
  Cells opponent;
};

double solver_bytes(const Quixo& game, double slots) {
  return slots * sizeof(Open) + 6.0 * static_cast<double>(Boards::set_bytes(game));
}

// Sets each word of `boards` to change(its index), and says whether any differs.
template <class Change>
bool update(BoardSet& boards, const Change& change) {
  const std::span<Word> words = boards.words();
  Word differing{};
  for (std::size_t index = 0; index < words.size(); ++index) {
    const Word next = change(index);
    differing |= words[index] ^ next;
    words[index] = next;
  }
  return (differing[0] | differing[1]) != 0;
}

BoardSet unfinished(const Boards& boards) {
  BoardSet open = boards.all();
  for (const Player player : {Player::first, Player::second}) {
    const BoardSet lines = boards.with_line_of(player);
    update(open, [&](std::size_t i) { return open.words()[i] & ~lines.words()[i]; });
  }
  return open;
}

// The wins and losses up to some distance. The first player is the winner in both sets, so that
// no push has to swap the colours: the first moves in `unwon`, and the second in `lost`.
class Levels {
 public:
  explicit Levels(const Boards& boards)
      : boards_(boards),
        open_(unfinished(boards)),
        unwon_(boards.with_line_of(Player::first)),
        lost_(boards.with_line_of(Player::second)),
        winning_(boards.all()),
        escaping_(boards.none()) {
    const auto all = winning_.words();
    update(lost_, [&](std::size_t i) { return unwon_.words()[i] & ~lost_.words()[i]; });
    update(unwon_, [&](std::size_t i) { return all[i] & ~unwon_.words()[i]; });
  }

  bool is_won(Cells mover, Cells opponent) const {
    return !unwon_.has(boards_.number(mover, opponent));
  }
  bool is_lost(Cells mover, Cells opponent) const {
    return lost_.has(boards_.number(opponent, mover));
  }

  // Adds one ply. False once that finds nothing.
  bool deepen() {
    if (more_lost_) boards_.before(lost_, Player::first, winning_);
    if (more_won_) boards_.before(unwon_, Player::second, escaping_);
    const bool won = more_lost_ && update(unwon_, [&](std::size_t i) {
                       return unwon_.words()[i] & ~(winning_.words()[i] & open_.words()[i]);
                     });
    more_lost_ = more_won_ && update(lost_, [&](std::size_t i) {
                   return lost_.words()[i] | (open_.words()[i] & ~escaping_.words()[i]);
                 });
    more_won_ = won;
    return more_won_ || more_lost_;
  }

 private:
  const Boards& boards_;
  BoardSet open_;
  BoardSet unwon_;
  BoardSet lost_;
  BoardSet winning_;
  BoardSet escaping_;
  bool more_won_ = true;
  bool more_lost_ = true;
};

// By turn: the boards that play can reach, with X as the first player.
std::array<BoardSet, 2> reachable(const Boards& boards) {
  std::array<BoardSet, 2> reached = {boards.none(), boards.none()};
  reached[0].words()[0] = Word{1, 0};
  const BoardSet open = unfinished(boards);
  BoardSet playing = boards.none();
  BoardSet next = boards.none();
  for (int turn = 0;; turn = 1 - turn) {
    update(playing, [&](std::size_t i) { return reached[turn].words()[i] & open.words()[i]; });
    boards.after(playing, static_cast<Player>(turn), next);
    BoardSet& later = reached[1 - turn];
    if (!update(later, [&](std::size_t i) { return later.words()[i] | next.words()[i]; })) break;
  }
  return reached;
}

}  // namespace

double TunedQuixo::estimated_keys(const Position& /*position*/) const {
  return 2 * std::pow(3, size() * size()) / symmetries;
}

SizeEstimate TunedQuixo::dense_estimate() const {
  const auto slots = static_cast<double>(Ranking(*this).tier_size(0));
  return {.slots = slots,
          .bytes = slots * cell_bytes(CellFormat::wide) + solver_bytes(*this, slots)};
}

Ranking::Ranking(const Quixo& game) : game_(game) {
  for (unsigned cubes = 0; cubes <= game.cells(); ++cubes) {
    Run run{slots_, static_cast<Cells>(cubes), 0};
    bool is_least = (cubes & ~game.cells()) == 0;
    for (int symmetry = 1; symmetry < symmetries && is_least; ++symmetry) {
      const Cells image = game.transform(run.mover, symmetry);
      is_least = image >= run.mover;
      if (image == run.mover) run.fixing |= 1 << symmetry;
    }
    if (!is_least) continue;
    runs_.push_back(run);
    slots_ += 1U << count_bits(game.cells() & ~cubes);
  }
}

const Ranking::Run& Ranking::run_at(std::uint64_t index) const {
  return *(std::ranges::upper_bound(runs_, index, {}, &Run::first) - 1);
}

std::span<const Ranking::Run> Ranking::runs_of(SlotRange slots) const {
  if (slots.size() == 0) return {};
  return {&run_at(slots.first), &run_at(slots.end - 1) + 1};
}

int Ranking::class_size(const Run& run, Cells opponent) const {
  if (run.fixing == 0) return symmetries;
  int fixing = 1;
  for (const int symmetry : EachBit(run.fixing)) {
    const Cells image = game_.transform(opponent, symmetry);
    if (image < opponent) return 0;
    if (image == opponent) ++fixing;
  }
  return symmetries / fixing;
}

template <class Visit>
void Ranking::each_slot(const Run& run, const Visit& visit) const {
  const Cells others = game_.cells() & ~run.mover;
  Cells opponent = 0;
  std::uint32_t slot = run.first;
  do {
    if (const int size = class_size(run, opponent); size != 0) visit(slot, opponent, size);
    ++slot;
    opponent = (opponent - others) & others;
  } while (opponent != 0);
}

Slot Ranking::locate(const Position& position) const {
  std::pair least(position.mover, position.opponent);
  for (int symmetry = 1; symmetry < symmetries; ++symmetry) {
    const Position image = game_.transform(position, symmetry);
    least = std::min(least, {image.mover, image.opponent});
  }
  const Run& run = *std::ranges::lower_bound(runs_, least.first, {}, &Run::mover);
  return {0, run.first + extract_bits(least.second, game_.cells() & ~run.mover)};
}

std::optional<Position> Ranking::position_at(Slot slot) const {
  const Run& run = run_at(slot.index);
  const Cells opponent = deposit_bits(slot.index - run.first, game_.cells() & ~run.mover);
  if (class_size(run, opponent) == 0) return std::nullopt;
  return Position{run.mover, opponent};
}

Counts Ranking::count(TierId /*tier*/, SlotRange slots, const std::uint8_t* cells) const {
  const Boards boards(game_);
  const std::array<BoardSet, 2>& reached = reached_.get([&] { return reachable(boards); });
  const std::span<const Run> runs = runs_of(slots);
  Counts total;
  std::mutex guard;
  parallel_ranges(runs.size(), runs_per_task, [&](std::uint64_t first, std::uint64_t end) {
    Counts part;
    for (const Run& run : runs.subspan(first, end - first)) {
      each_slot(run, [&](std::uint32_t slot, Cells opponent, int size) {
        if (!slots.contains(slot)) return;
        const int turns = (reached[0].has(boards.number(run.mover, opponent)) ? 1 : 0) +
                          (reached[1].has(boards.number(opponent, run.mover)) ? 1 : 0);
        part.add(read_cell(cells, slot - slots.first, format).value(), size * turns);
      });
    }
    const std::lock_guard lock(guard);
    total += part;
  });
  return total;
}

std::uint64_t Ranking::spread_scratch_bytes(TierId /*tier*/, int ranks) const {
  return static_cast<std::uint64_t>(solver_bytes(game_, static_cast<double>(slots_) / ranks));
}

// After each level, the slots that are still open look themselves up in its sets. Each rank makes
// all the sets for itself: they take a bit for a board, and no message is then needed.
void Ranking::solve_tier(const TierWork& work) const {
  const Buffer open_buffer(work.slots.size() * sizeof(Open));
  const std::span<Open> open = open_buffer.as<Open>();
  const std::span<const Run> runs = runs_of(work.slots);
  std::vector<std::uint32_t> open_counts(runs.size());
  const auto each_run = [&](const auto& visit) {
    parallel_ranges(runs.size(), runs_per_task, [&](std::uint64_t first, std::uint64_t end) {
      for (std::uint64_t index = first; index < end; ++index) {
        visit(runs[index], runs[index].first - work.slots.first, open_counts[index]);
      }
    });
  };

  each_run([&](const Run& run, std::uint32_t start, std::uint32_t& count) {
    each_slot(run, [&](std::uint32_t slot, Cells opponent, int /*size*/) {
      const std::optional<Value> result = game_.result({run.mover, opponent});
      const auto offset = static_cast<std::uint16_t>(slot - run.first);
      write_cell(work.cells.data(), start + offset, format,
                 Outcome::of(result.value_or(Value::draw), 0));
      if (!result) open[start + count++] = {offset, opponent};
    });
  });

  const Boards boards(game_);
  Levels levels(boards);
  for (int distance = 1; levels.deepen(); ++distance) {
    work.budget.check();
    work.budget.report("distance", distance, 0);
    const std::array outcomes = {Outcome::draw(), Outcome::win(distance), Outcome::loss(distance)};
    each_run([&](const Run& run, std::uint32_t start, std::uint32_t& count) {
      std::uint32_t kept = 0;
      for (const Open slot : open.subspan(start, count)) {
        const int found = (levels.is_won(run.mover, slot.opponent) ? 1 : 0) +
                          (levels.is_lost(run.mover, slot.opponent) ? 2 : 0);
        write_cell(work.cells.data(), start + slot.offset, format, outcomes[found]);
        open[start + kept] = slot;
        kept += found == 0 ? 1 : 0;
      }
      count = kept;
    });
  }
}

}  // namespace solve::quixo
