// A rank expands its own slots, and tells each move to the rank that holds its end. If that is in a
// child, the answer is its outcome. Otherwise the holder keeps the move, and sends word along it
// once its end is settled. All ranks take these steps together, a batch at a time.
#include "solver/retrograde/plain/spread_tier.hpp"

#include <algorithm>
#include <map>

#include "solver/base/parallel.hpp"
#include "solver/retrograde/pace.hpp"
#include "solver/retrograde/plain/source_index.hpp"
#include "solver/retrograde/plain/standings.hpp"

namespace solve {
namespace {

/// The items that one task reads from the post.
constexpr std::uint64_t task_items = 1 << 11;

/// About what a rank sends in one step.
std::uint64_t post_bytes() { return thread_count() * (std::uint64_t{1} << 18); }

int holder_of(const Space& space, const NamedSlot& slot, const Shares& shares) {
  if (space.storage() == Storage::dense) return shares.holder(slot.name.words[0]);
  return HashPlace(hash_words({slot.name.words.data(), space.name_words()}), shares.ranks()).rank;
}

class SpreadSolver {
 public:
  SpreadSolver(const Space& space, const TierWork& work)
      : space_(space),
        work_(work),
        cluster_(work.cluster),
        ranks_(cluster_.size()),
        move_words_(1 + space.name_words()),
        standings_(work.slots.size()) {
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
    in_batches(work_.slots.size(), [&](SlotRange batch) { survey(batch); });
    if (cluster_.most(standings_.has_moves_inside() ? 1 : 0) != 0) {
      index_sources();
      standings_.queue_first_results();
      constexpr int none = INT32_MAX;
      for (int distance = 0;
           (distance = cluster_.least(standings_.next_distance().value_or(none))) != none;) {
        const std::vector<Index> level = standings_.take(distance);
        in_batches(level.size(), [&](SlotRange batch) {
          settle(distance, std::span(level).subspan(batch.first, batch.size()));
        });
      }
    }
    standings_.write(work_, space_.cell_format());
  }

 private:
  using Index = Standings::Index;
  /// By rank.
  template <class Item>
  using Post = std::vector<std::vector<Item>>;

  /// Both ends count from the start of their own shares.
  struct InsideMove {
    Index from;
    Index to;
  };
  struct InsideMoves {
    std::uint32_t from_rank;
    std::vector<InsideMove> moves;
  };
  struct Source {
    Index slot;
    std::uint32_t rank;
  };
  struct News {
    Index slot;
    /// 1 if its move leads to a loss, 0 if to a win.
    std::uint32_t is_loss;
  };

  /// A rank that has run out of items still takes every step.
  template <class Step>
  void in_batches(std::uint64_t count, Step step) {
    for (SlotRange batch; cluster_.most(count - batch.end) > 0;) {
      work_.budget.check();
      batch = {batch.end, std::min(count, batch.end + pace_.batch())};
      step(batch);
    }
  }

  /// Calls `write(begin, end, post)` on ranges that cover 0..count, and joins their posts.
  template <class Item, class Write>
  Post<Item> collect(std::uint64_t count, Write write) {
    const std::uint64_t grain = pace_.grain();
    std::vector<Post<Item>> parts(count / grain + 1, Post<Item>(ranks_));
    parallel_ranges(count, grain, [&](std::uint64_t begin, std::uint64_t end) {
      write(begin, end, parts[begin / grain]);
    });
    Post<Item> post(ranks_);
    std::atomic<std::uint64_t> items = 0;
    parallel_each(ranks_, [&](std::uint64_t rank) {
      for (const Post<Item>& part : parts) {
        post[rank].insert(post[rank].end(), part[rank].begin(), part[rank].end());
      }
      items += post[rank].size();
    });
    pace_.learn(count, items * sizeof(Item));
    return post;
  }

  /// Calls `read(rank, begin, end)` on ranges that cover each rank's items, `words` to an item.
  template <class Item, class Read>
  void read_all(const Post<Item>& post, std::size_t words, Read read) const {
    parallel_each(ranks_, [&](std::uint64_t rank) {
      parallel_ranges(post[rank].size() / words, task_items,
                      [&](std::uint64_t begin, std::uint64_t end) { read(rank, begin, end); });
    });
  }

  int holder(const NamedSlot& slot) const {
    const auto shares = shares_.find(slot.tier);
    if (shares == shares_.end()) throw std::logic_error("a move leads to no child of its tier");
    return holder_of(space_, slot, shares->second);
  }

  /// A move travels as one word for its end's tier and its start, then its end's name.
  void survey(SlotRange batch) {
    const auto moves = collect<std::uint64_t>(batch.size(), [&](std::uint64_t begin,
                                                                std::uint64_t end,
                                                                Post<std::uint64_t>& post) {
      std::vector<NamedSlot> next;
      for (Index from = batch.first + begin; from < batch.first + end; ++from) {
        const auto ending = space_.expand_to_names({work_.tier, work_.slots.first + from}, next);
        standings_.start(from, ending.value_or(Outcome()),
                         std::ranges::count(next, work_.tier, &NamedSlot::tier));
        for (const NamedSlot& slot : next) {
          std::vector<std::uint64_t>& words = post[holder(slot)];
          words.push_back(std::uint64_t{slot.tier} << 32 | from);
          for (std::size_t i = 0; i + 1 < move_words_; ++i) words.push_back(slot.name.words[i]);
        }
      }
    });
    const Post<std::uint16_t> answers = cluster_.exchange(answer(cluster_.exchange(moves)));
    read_all(answers, 1, [&](int rank, std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t i = begin; i < end; ++i) {
        standings_.offer(static_cast<Index>(moves[rank][i * move_words_]),
                         Outcome::from_code(answers[rank][i]));
      }
    });
  }

  /// The code of what each move is worth to its player, or of no outcome if it stays in the tier.
  Post<std::uint16_t> answer(const Post<std::uint64_t>& moves) {
    const CellFormat format = space_.cell_format();
    Post<std::uint16_t> answers(ranks_);
    for (int rank = 0; rank < ranks_; ++rank)
      answers[rank].resize(moves[rank].size() / move_words_);
    read_all(moves, move_words_, [&](std::uint32_t rank, std::uint64_t begin, std::uint64_t end) {
      std::vector<InsideMove> inside;
      NamedSlot slot{};
      for (std::uint64_t i = begin; i < end; ++i) {
        const std::uint64_t* words = &moves[rank][i * move_words_];
        slot.tier = words[0] >> 32;
        std::copy_n(words + 1, move_words_ - 1, slot.name.words.begin());
        const std::uint64_t index = space_.index_of(slot);
        if (slot.tier == work_.tier) {
          inside.push_back(
              {static_cast<Index>(words[0]), static_cast<Index>(index - work_.slots.first)});
          continue;
        }
        const TierData& child = work_.solved[slot.tier];
        if (!child.slots.contains(index)) {
          throw std::logic_error("a move leads to no child of its tier");
        }
        answers[rank][i] =
            read_cell(child.cells, index - child.slots.first, format).for_mover().code();
      }
      if (inside.empty()) return;
      inside.shrink_to_fit();
      const std::scoped_lock lock(keeping_);
      moves_inside_.push_back({rank, std::move(inside)});
    });
    return answers;
  }

  void index_sources() {
    const auto list_ends = [&](auto count) {
      parallel_each(moves_inside_.size(), [&](std::uint64_t i) {
        for (const InsideMove move : moves_inside_[i].moves) count(move.to);
      });
    };
    const auto list_moves = [&](auto add) {
      parallel_each(moves_inside_.size(), [&](std::uint64_t i) {
        const InsideMoves list = std::move(moves_inside_[i]);
        for (const InsideMove move : list.moves) add(move.to, Source{move.from, list.from_rank});
      });
    };
    sources_ = SourceIndex<Source>(work_.slots.size(), list_ends, list_moves);
  }

  void settle(int distance, std::span<const Index> slots) {
    const Post<News> news = cluster_.exchange(
        collect<News>(slots.size(), [&](std::uint64_t begin, std::uint64_t end, Post<News>& post) {
          for (const Index to : slots.subspan(begin, end - begin)) {
            const std::uint32_t is_loss = standings_.best(to).is_loss() ? 1 : 0;
            for (const Source from : sources_.of(to)) {
              post[from.rank].push_back({from.slot, is_loss});
            }
          }
        }));
    read_all(news, 1, [&](int rank, std::uint64_t begin, std::uint64_t end) {
      Standings::Due found;
      for (const News item : std::span(news[rank]).subspan(begin, end - begin)) {
        standings_.hear(item.slot,
                        item.is_loss != 0 ? Outcome::loss(distance) : Outcome::win(distance), found,
                        [&] { return --standings_.unsettled(item.slot) == 0; });
      }
      standings_.queue(found);
    });
  }

  const Space& space_;
  const TierWork& work_;
  Cluster& cluster_;
  int ranks_;
  std::size_t move_words_;
  /// Of the tier and of its children.
  std::map<TierId, Shares> shares_;
  Standings standings_;
  Pace pace_{post_bytes()};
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
  const std::vector<std::uint64_t> sample = sample_of(known);
  if (sample.empty()) return size * Standings::bytes_a_slot;
  std::uint64_t moves = 0;
  // Moves are kept where they end, and may crowd into one share.
  std::vector<std::uint64_t> ending_at(ranks);
  std::vector<NamedSlot> next;
  for (const std::uint64_t index : sample) {
    space.expand_to_names({tier, index}, next);
    moves += next.size();
    for (const NamedSlot& slot : next) {
      if (slot.tier == tier) ++ending_at[holder_of(space, slot, shares)];
    }
  }
  const std::uint64_t kept = shares.slots() * std::ranges::max(ending_at) / sample.size();
  const std::uint64_t all_post = size * moves * 8 * (1 + space.name_words()) / sample.size();
  return size * Standings::bytes_a_slot + SpreadSolver::bytes_of_moves(size, kept) +
         copies * std::min(all_post, post_bytes());
}

}  // namespace solve
