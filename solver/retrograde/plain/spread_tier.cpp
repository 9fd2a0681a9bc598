// A rank expands its own slots, and sends each move to the rank that holds the move's end. If the
// end is in a child tier, that rank replies with its outcome. Otherwise it keeps the move, and
// sends an update back once the end is settled. All ranks take these steps together, a batch at a
// time.
#include <algorithm>
#include <map>
#include <numeric>

#include "solver/base/parallel.hpp"
#include "solver/retrograde/expander.hpp"
#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/retrograde/plain/back_moves.hpp"
#include "solver/retrograde/plain/plain_tier.hpp"
#include "solver/retrograde/plain/slot_states.hpp"

namespace solve {
namespace {

/// The items that one task reads from the messages.
constexpr std::uint64_t task_items = 1 << 11;

/// About what a rank sends in one step.
std::uint64_t message_bytes() { return thread_count() * (std::uint64_t{1} << 18); }

/// Gives the end of a move an address that any rank can resolve: by index, or in hashed storage by
/// key.
class Addresser {
 public:
  struct Move {
    TierId tier;
    Turn turn;
    const std::uint64_t* address;
  };

  explicit Addresser(const Space& space) : space_(space), hashed_(HashedSpace::of(space)) {}

  std::size_t address_words() const { return hashed_ != nullptr ? hashed_->key_words() : 1; }
  int holder(const Move& move, const Shares& shares) const {
    if (hashed_ == nullptr) return shares.holder(*move.address);
    return HashPlace(hash_words({move.address, address_words()}), shares.ranks()).rank;
  }
  /// On the rank that holds the slot.
  std::uint64_t index_of(TierId tier, const std::uint64_t* address) const {
    return hashed_ != nullptr ? hashed_->index_of(tier, address) : *address;
  }

  /// Calls `visit(i, ending, moves)` for each of the slots.
  template <class Visit>
  void expand(TierId tier, std::span<const std::uint64_t> slots, Visit visit) const {
    SlotMoves by_index;
    Expansion by_key;
    if (hashed_ != nullptr) {
      hashed_->expand_to_keys(tier, slots, by_key);
    } else {
      space_.expander().expand(tier, slots, by_index);
    }
    const MoveRuns& runs = hashed_ != nullptr ? static_cast<const MoveRuns&>(by_key) : by_index;
    std::vector<Move> moves;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      moves.clear();
      for (std::uint32_t move = runs.first_move(i); move < runs.run_ends[i]; ++move) {
        if (hashed_ != nullptr) {
          const Reached reached = by_key.moves[move];
          moves.push_back({hashed_->tier_of(reached), reached.turn(), reached.record()});
        } else {
          const Arc& arc = by_index.arcs[move];
          moves.push_back({arc.tier, arc.turn, &arc.index});
        }
      }
      visit(i, runs.endings[i], moves);
    }
  }

 private:
  const Space& space_;
  const HashedSpace* hashed_;
};

class SpreadSolver {
 public:
  SpreadSolver(const Space& space, const TierWork& work)
      : space_(space),
        work_(work),
        addresser_(space),
        exchange_(work.exchange),
        ranks_(exchange_.size()),
        move_words_(1 + addresser_.address_words()),
        states_(work.slots.size()) {
    shares_[work.tier] = space.shares(work.tier, ranks_);
    for (const TierId child : space.children(work.tier)) {
      shares_[child] = space.shares(child, ranks_);
    }
  }

  /// What a rank keeps of the tier's own moves that end in its slots.
  static std::uint64_t bytes_of_moves(std::uint64_t slots, std::uint64_t moves) {
    return moves * sizeof(InsideMove) + SourceIndex<Source>::bytes(slots, moves);
  }

  void solve() {
    in_batches(work_.slots.size(), [&](SlotRange batch) { score_moves(batch); });
    if (exchange_.all_max(states_.has_unsettled_moves() ? 1 : 0) != 0) {
      index_sources();
      states_.queue_first_results({0, work_.slots.size()}, [](Index /*slot*/) { return true; });
      constexpr int none = INT32_MAX;
      for (int distance = 0;
           (distance = exchange_.all_min(states_.next_distance().value_or(none))) != none;) {
        const std::vector<Index> level = states_.take(distance);
        in_batches(level.size(), [&](SlotRange batch) {
          settle(distance, std::span(level).subspan(batch.first, batch.size()));
        });
      }
    }
    states_.write(work_, space_.cell_format());
  }

 private:
  using Index = SlotStates::Index;
  static constexpr std::uint64_t stays_flag = bit<std::uint64_t>(63);
  /// By rank.
  template <class Item>
  using Messages = std::vector<std::vector<Item>>;

  /// Both ends count from the start of their own shares.
  struct InsideMove {
    Index from;
    Index to;
  };
  struct InsideMoves {
    std::uint32_t from_rank;
    Turn turn;
    std::vector<InsideMove> moves;
  };
  struct Source {
    Index slot;
    std::uint32_t rank : 31;
    std::uint32_t stays : 1;
  };
  struct Update {
    Index slot;
    /// The Outcome::code of the move, for its player.
    std::uint32_t for_mover;
  };

  /// A rank that has run out of items still takes every step.
  template <class Step>
  void in_batches(std::uint64_t count, Step step) {
    for (SlotRange batch; exchange_.all_max(count - batch.end) > 0;) {
      work_.budget.check();
      batch = {batch.end, std::min(count, batch.end + sizer_.batch())};
      step(batch);
    }
  }

  /// Calls `write(begin, end, messages)` on ranges that cover 0..count, and joins their messages.
  template <class Item, class Write>
  Messages<Item> collect(std::uint64_t count, Write write) {
    const std::uint64_t grain = sizer_.grain();
    std::vector<Messages<Item>> parts(count / grain + 1, Messages<Item>(ranks_));
    parallel_ranges(count, grain, [&](std::uint64_t begin, std::uint64_t end) {
      write(begin, end, parts[begin / grain]);
    });
    Messages<Item> messages(ranks_);
    std::atomic<std::uint64_t> items = 0;
    parallel_each(ranks_, [&](std::uint64_t rank) {
      for (const Messages<Item>& part : parts) {
        messages[rank].insert(messages[rank].end(), part[rank].begin(), part[rank].end());
      }
      items += messages[rank].size();
    });
    sizer_.learn(count, items * sizeof(Item));
    return messages;
  }

  /// Calls `read(rank, begin, end)` on ranges that cover each rank's items, `words` to an item.
  template <class Item, class Read>
  void read_all(const Messages<Item>& messages, std::size_t words, Read read) const {
    parallel_each(ranks_, [&](std::uint64_t rank) {
      parallel_ranges(messages[rank].size() / words, task_items,
                      [&](std::uint64_t begin, std::uint64_t end) { read(rank, begin, end); });
    });
  }

  int holder(const Addresser::Move& move) const {
    const auto shares = shares_.find(move.tier);
    if (shares == shares_.end()) throw std::logic_error("a move leads to no child of its tier");
    return addresser_.holder(move, shares->second);
  }

  /// A move travels as one word, `turn | its end's tier | its start`, and then its end's address.
  void list_moves(SlotRange own, Messages<std::uint64_t>& messages) {
    std::vector<std::uint64_t> slots(own.size());
    std::iota(slots.begin(), slots.end(), work_.slots.first + own.first);
    addresser_.expand(work_.tier, slots, [&](std::size_t i, Outcome ending, const auto& moves) {
      const Index from = own.first + i;
      states_.start(from, ending, std::ranges::count(moves, work_.tier, &Addresser::Move::tier));
      for (const Addresser::Move& move : moves) {
        std::vector<std::uint64_t>& words = messages[holder(move)];
        words.push_back((move.turn == Turn::stays ? stays_flag : 0) |
                        std::uint64_t{move.tier} << 32 | from);
        words.insert(words.end(), move.address, move.address + move_words_ - 1);
      }
    });
  }

  void score_moves(SlotRange batch) {
    const auto moves = collect<std::uint64_t>(
        batch.size(),
        [&](std::uint64_t begin, std::uint64_t end, Messages<std::uint64_t>& messages) {
          list_moves({batch.first + begin, batch.first + end}, messages);
        });
    const Messages<std::uint16_t> answers =
        exchange_.all_to_all(answer(exchange_.all_to_all(moves)));
    read_all(answers, 1, [&](int rank, std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t i = begin; i < end; ++i) {
        states_.offer(static_cast<Index>(moves[rank][i * move_words_]),
                      Outcome::from_code(answers[rank][i]));
      }
    });
  }

  /// The Outcome::code of each move for its player, or of no outcome if it stays in the tier.
  Messages<std::uint16_t> answer(const Messages<std::uint64_t>& moves) {
    const CellFormat format = space_.cell_format();
    Messages<std::uint16_t> answers(ranks_);
    for (int rank = 0; rank < ranks_; ++rank)
      answers[rank].resize(moves[rank].size() / move_words_);
    read_all(moves, move_words_, [&](std::uint32_t rank, std::uint64_t begin, std::uint64_t end) {
      std::array<InsideMoves, 2> inside = {{{rank, Turn::passes, {}}, {rank, Turn::stays, {}}}};
      for (std::uint64_t i = begin; i < end; ++i) {
        const std::uint64_t* words = &moves[rank][i * move_words_];
        InsideMoves& like = inside[words[0] / stays_flag];
        const TierId tier = words[0] % stays_flag >> 32;
        const std::uint64_t index = addresser_.index_of(tier, words + 1);
        if (tier == work_.tier) {
          like.moves.push_back(
              {static_cast<Index>(words[0]), static_cast<Index>(index - work_.slots.first)});
          continue;
        }
        const TierData& child = work_.solved[tier];
        if (!child.slots.contains(index)) {
          throw std::logic_error("a move leads to no child of its tier");
        }
        answers[rank][i] =
            read_cell(child.cells, index - child.slots.first, format).for_mover(like.turn).code();
      }
      for (InsideMoves& list : inside) {
        if (list.moves.empty()) continue;
        list.moves.shrink_to_fit();
        const std::scoped_lock lock(keeping_);
        moves_inside_.push_back(std::move(list));
      }
    });
    return answers;
  }

  void index_sources() {
    const auto list_ends = [&](auto count) {
      parallel_each(moves_inside_.size(), [&](std::uint64_t i) {
        for (const InsideMove move : moves_inside_[i].moves) count(move.to);
      });
    };
    const auto list_sources = [&](auto add) {
      parallel_each(moves_inside_.size(), [&](std::uint64_t i) {
        const InsideMoves list = std::move(moves_inside_[i]);
        for (const InsideMove move : list.moves) {
          add(move.to, Source{move.from, list.from_rank, list.turn == Turn::stays ? 1U : 0U});
        }
      });
    };
    sources_ = SourceIndex<Source>(work_.slots.size(), list_ends, list_sources);
  }

  void settle(int distance, std::span<const Index> slots) {
    const Messages<Update> updates = exchange_.all_to_all(collect<Update>(
        slots.size(), [&](std::uint64_t begin, std::uint64_t end, Messages<Update>& messages) {
          for (const Index to : slots.subspan(begin, end - begin)) {
            const Outcome outcome = states_.at(to).best;
            if (outcome.distance() != distance) continue;
            for (const Source from : sources_.of(to)) {
              const Turn turn = from.stays != 0 ? Turn::stays : Turn::passes;
              messages[from.rank].push_back({from.slot, outcome.for_mover(turn).code()});
            }
          }
        }));
    read_all(updates, 1, [&](int rank, std::uint64_t begin, std::uint64_t end) {
      SlotStates::Due found;
      for (const Update item : std::span(updates[rank]).subspan(begin, end - begin)) {
        states_.propagate(item.slot, Outcome::from_code(item.for_mover), found);
      }
      states_.queue(found);
    });
  }

  const Space& space_;
  const TierWork& work_;
  Addresser addresser_;
  Exchange& exchange_;
  int ranks_;
  std::size_t move_words_;
  /// Of the tier and of its children.
  std::map<TierId, Shares> shares_;
  SlotStates states_;
  BatchSizer sizer_{message_bytes()};
  std::vector<InsideMoves> moves_inside_;
  std::mutex keeping_;
  SourceIndex<Source> sources_;
};

}  // namespace

void solve_share_plainly(const Space& space, const TierWork& work) {
  SpreadSolver(space, work).solve();
}

std::uint64_t spread_scratch_bytes(const Space& space, TierId tier, SlotRange known, int ranks) {
  // A move is held as it is collected, sent and received, in vectors with room to spare.
  constexpr std::uint64_t copies = 4;
  const Shares shares = space.shares(tier, ranks);
  const std::uint64_t size = shares.largest();
  const std::uint64_t states = size * (SlotStates::bytes_a_slot + SlotStates::queue_bytes_a_slot);
  const std::vector<std::uint64_t> sample = sample_of(known);
  if (sample.empty()) return states;
  std::uint64_t moves = 0;
  // Moves are kept where they end, and may crowd into one share.
  std::vector<std::uint64_t> ending_at(ranks);
  const Addresser addresser(space);
  addresser.expand(tier, sample, [&](std::size_t /*i*/, Outcome /*ending*/, const auto& own) {
    moves += own.size();
    for (const Addresser::Move& move : own) {
      if (move.tier == tier) ++ending_at[addresser.holder(move, shares)];
    }
  });
  const std::uint64_t kept = shares.slots() * std::ranges::max(ending_at) / sample.size();
  const std::uint64_t all_messages =
      size * moves * 8 * (1 + addresser.address_words()) / sample.size();
  return states + SpreadSolver::bytes_of_moves(size, kept) +
         copies * std::min(all_messages, message_bytes());
}

}  // namespace solve
