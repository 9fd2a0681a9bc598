// A batch takes two steps, with no lock in either. Threads first expand positions, and sort the
// moves by shard. Then each shard's moves are inserted by one thread. Between the two, a move goes
// to the rank that holds its hash.
#include "solver/retrograde/hashed/discovery.hpp"

#include <deque>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/expander.hpp"
#include "solver/retrograde/hashed/key_source.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// The moves that one task has made, or that one rank has sent.
struct MoveBatch {
  void sort_by_shard(int rank, int ranks) {
    const ReachedList& moves = expansion.moves;
    const std::size_t words = moves.stride() - Reached::head_words;
    // Other ranks' moves go after the last shard.
    const auto group_of = [&](std::size_t move) {
      const HashPlace place(moves[move].hash(), ranks);
      return place.rank == rank ? shard_of(place) : shard_count;
    };
    starts.fill(0);
    stages.clear();
    for (std::size_t move = 0; move < moves.size(); ++move) {
      ++starts[group_of(move)];
      if (move == 0 || moves[move].stage() != moves[move - 1].stage()) {
        stages.insert(moves[move].stage());
      }
    }
    for (std::size_t i = 0; i < words; ++i) {
      std::uint64_t bits = 0;
      for (std::size_t move = 0; move < moves.size(); ++move) bits |= moves[move].record()[i];
      used[i] = bits;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    order.resize(moves.size());
    for (std::size_t move = moves.size(); move-- > 0;) order[--starts[group_of(move)]] = move;
  }
  std::span<const std::uint32_t> group(std::size_t number) const {
    return std::span(order).subspan(starts[number], starts[number + 1] - starts[number]);
  }

  Expansion expansion;
  std::vector<std::uint32_t> order;
  std::array<std::uint32_t, shard_count + 2> starts{};
  std::set<int> stages;
  Packer::Words used{};
};

class Discovery {
 public:
  Discovery(const KeySource& source, const Budget& budget, const DiscoveryOptions& options)
      : source_(source),
        shape_(source.shape),
        budget_(budget),
        options_(options),
        exchange_(options.exchange),
        rank_(exchange_.rank()),
        ranks_(exchange_.size()),
        // The rest is for a batch's moves, and for the gaps that growing sets leave in the heap.
        meter_(budget.memory - budget.memory / 8),
        sizer_(std::min(budget.memory / (ranks_ > 1 ? 128 : 32), thread_count() * batch_bytes)),
        packers_{Packer(used_.data(), shape_.words())} {}

  Discovered run(ReachedList roots) {
    move_batch(0).expansion.moves = std::move(roots);
    move_batch(0).sort_by_shard(rank_, ranks_);
    step([&] { insert_moves(1); });
    for (std::set<int> open; !(open = open_stages()).empty();) explore(*open.begin());
    if (found_.spill) {
      const std::uint8_t* mapped = found_.spill->map();
      for (DiscoveredStage& stage : found_.stages) {
        if (stage.spilled_at) stage.keys.read_from(mapped + *stage.spilled_at);
      }
    }
    return std::move(found_);
  }

 private:
  /// For each thread: a batch's moves should stay in the cache between the two steps.
  static constexpr std::uint64_t batch_bytes = 1 << 20;
  /// Fewer moves than this are not backed a task for each shard.
  static constexpr std::size_t least_parallel_moves = 1 << 10;

  using Shards = std::array<KeySet, shard_count>;

  /// The stage that is being explored.
  struct Current {
    Shards* shards = nullptr;
    /// By shard: the records that are expanded, and the end of this layer's.
    std::array<std::uint32_t, shard_count> expanded{};
    std::array<std::uint32_t, shard_count> layer_end{};
    int layer = 0;
    std::set<int> stages_reached;
    /// Whether a move has stayed in the stage without going on to the next layer.
    bool falls_back = false;
  };

  struct Source {
    const KeySet* set;
    std::uint32_t number;
  };

  /// Work that may fail on one rank alone.
  template <class Work>
  void step(Work work) {
    exchange_.agree_on([&] {
      try {
        work();
        if (options_.most_keys != UINT64_MAX && key_count() > options_.most_keys) {
          throw MemoryMeter::Exceeded();
        }
      } catch (const MemoryMeter::Exceeded&) {
        throw TooManyKeys(key_count(), budget_.memory, ranks_);
      }
    });
  }

  MoveBatch& move_batch(std::size_t number) {
    if (number >= move_batches_.size()) move_batches_.resize(number + 1);
    return move_batches_[number];
  }

  std::set<int> of_all_ranks(const std::set<int>& own) const {
    const std::vector<int> list(own.begin(), own.end());
    std::set<int> all;
    for (const auto& stages : exchange_.all_to_all(std::vector<std::vector<int>>(ranks_, list))) {
      all.insert(stages.begin(), stages.end());
    }
    return all;
  }

  std::set<int> open_stages() const {
    std::set<int> stages;
    for (const auto& [stage, shards] : open_) stages.insert(stage);
    return of_all_ranks(stages);
  }

  std::uint64_t key_count() const {
    std::uint64_t keys = closed_keys_;
    for (const auto& [stage, shards] : open_) {
      for (const KeySet& set : shards) keys += set.size();
    }
    return keys;
  }

  void explore(int stage) {
    current_ = {};
    current_.shards = &open_[stage];
    for (; begin_layer(); ++current_.layer) {
      while (exchange_.all_max(take_batch()) > 0) {
        step([&] { expand_batch(); });
        if (ranks_ > 1) swap_with_others();
        step([&] {
          insert_moves(move_batch_count_);
          budget_.check();
          budget_.report("finding positions", key_count() * ranks_, 0);
        });
      }
    }
    close(stage);
  }

  /// False if the layer is empty on every rank.
  bool begin_layer() {
    for (std::size_t shard = 0; shard < shard_count; ++shard) {
      current_.layer_end[shard] = (*current_.shards)[shard].size();
    }
    return exchange_.all_max(current_.layer_end != current_.expanded ? 1 : 0) != 0;
  }

  std::size_t take_batch() {
    batch_.clear();
    for (std::size_t shard = 0; shard < shard_count; ++shard) {
      std::uint32_t& next = current_.expanded[shard];
      while (next < current_.layer_end[shard] && batch_.size() < sizer_.batch()) {
        batch_.push_back({&(*current_.shards)[shard], next++});
      }
    }
    return batch_.size();
  }

  void expand_batch() {
    const std::uint64_t grain = sizer_.grain();
    move_batch_count_ = (batch_.size() + grain - 1) / grain;
    move_batch(move_batch_count_ + ranks_);
    parallel_ranges(batch_.size(), grain, [&](std::uint64_t begin, std::uint64_t end) {
      expand(std::span(batch_).subspan(begin, end - begin), move_batches_[begin / grain]);
    });
    std::uint64_t words = 0;
    for (const MoveBatch& one : std::span(move_batches_).first(move_batch_count_)) {
      words += one.expansion.moves.size() * one.expansion.moves.stride();
      current_.stages_reached.insert(one.stages.begin(), one.stages.end());
    }
    sizer_.learn(batch_.size(), words * 8);
  }

  void expand(std::span<const Source> sources, MoveBatch& out) const {
    const std::size_t input = shape_.input_words();
    const std::size_t skipped = shape_.words() - input;
    std::vector<std::uint64_t> positions(sources.size() * input);
    std::uint64_t* word = positions.data();
    for (const auto [set, number] : sources) {
      for (std::size_t i = 0; i < input; ++i) {
        *word++ = set->packer().word(set->record(number), skipped + i);
      }
    }
    source_.expand(positions, out.expansion);
    out.sort_by_shard(rank_, ranks_);
  }

  /// Not in `expand`, where a thread that reads a record also loads the marks beside it.
  void mark_batch() const {
    const auto layer = static_cast<Mark>(std::min<int>(current_.layer, last_layer));
    for (std::size_t next = 0, number = 0; next < batch_.size(); ++number) {
      for (const Outcome ending : move_batches_[number].expansion.endings) {
        const Source source = batch_[next++];
        source.set->mark(source.number) = ending.exists() ? ending_mark(ending.value()) : layer;
      }
    }
  }

  void swap_with_others() {
    const std::size_t stride = Reached::head_words + shape_.words();
    std::vector<std::vector<std::uint64_t>> leaving(ranks_);
    for (const MoveBatch& one : std::span(move_batches_).first(move_batch_count_)) {
      for (const std::uint32_t number : one.group(shard_count)) {
        const Reached move = one.expansion.moves[number];
        std::vector<std::uint64_t>& words = leaving[HashPlace(move.hash(), ranks_).rank];
        words.insert(words.end(), move.words, move.words + stride);
      }
    }
    const std::vector<std::vector<std::uint64_t>> arrived = exchange_.all_to_all(leaving);
    parallel_each(ranks_, [&](std::uint64_t rank) {
      MoveBatch& own = move_batches_[move_batch_count_ + rank];
      own.expansion.moves.reset(shape_.words());
      for (std::size_t at = 0; at < arrived[rank].size(); at += stride) {
        own.expansion.moves.append({&arrived[rank][at]});
      }
      own.sort_by_shard(rank_, ranks_);
    });
    move_batch_count_ += ranks_;
  }

  void insert_moves(std::size_t batch_count) {
    mark_batch();
    const std::span<const MoveBatch> move_batches = std::span(move_batches_).first(batch_count);
    std::size_t moves = 0;
    for (const MoveBatch& one : move_batches) {
      moves += one.order.size();
      for (const int stage : one.stages) open_[stage];
      for (std::size_t i = 0; i < shape_.words(); ++i) used_[i] |= one.used[i];
    }
    if (current_.shards != nullptr && &open_.begin()->second != current_.shards) {
      throw std::logic_error("a move lowers the game's stage; run selftest");
    }
    const Packer packer(used_.data(), shape_.words());
    if (packer.bytes() > packers_.back().bytes()) packers_.push_back(packer);

    std::atomic<bool> falls_back = false;
    const std::uint64_t grain = moves < least_parallel_moves ? shard_count : 1;
    parallel_ranges(shard_count, grain, [&](std::uint64_t begin, std::uint64_t end) {
      std::vector<Reached> own;
      own.reserve(moves / shard_count * 2);
      for (std::size_t shard = begin; shard < end; ++shard) {
        own.clear();
        for (const MoveBatch& one : move_batches) {
          for (const std::uint32_t number : one.group(shard)) {
            own.push_back(one.expansion.moves[number]);
            prefetch_memory(own.back().words);
          }
        }
        if (insert_shard(shard, own)) falls_back = true;
      }
    });
    current_.falls_back = current_.falls_back || falls_back;
  }

  /// True if a move falls back. Moves keep their order, so the position that is kept for a key is
  /// the same at any thread count.
  bool insert_shard(std::size_t shard, std::span<const Reached> moves) {
    const Packer& packer = packers_.back();
    const KeySet* current = current_.shards != nullptr ? &(*current_.shards)[shard] : nullptr;
    auto stage = open_.begin();
    bool falls_back = false;
    std::array<KeySet*, 64> sets;
    for (std::size_t first = 0; first < moves.size(); first += sets.size()) {
      const auto some = moves.subspan(first, std::min(sets.size(), moves.size() - first));
      for (std::size_t i = 0; i < some.size(); ++i) {
        if (stage->first != some[i].stage()) stage = open_.find(some[i].stage());
        sets[i] = &stage->second[shard];
        sets[i]->prefetch_table(some[i].hash());
      }
      for (std::size_t i = 0; i < some.size(); ++i) sets[i]->prefetch_record(some[i].hash());
      for (std::size_t i = 0; i < some.size(); ++i) {
        const std::uint32_t number = sets[i]->add(some[i], shape_.key_words, packer, meter_);
        falls_back |= sets[i] == current && number < current_.layer_end[shard];
      }
    }
    return falls_back;
  }

  void close(int stage) {
    std::set<int> next_stages = of_all_ranks(current_.stages_reached);
    const bool has_moves_inside = next_stages.erase(stage) > 0;
    const bool keeps_layers =
        source_.keeps_layers || (!current_.falls_back && current_.layer <= last_layer);
    step([&] {
      KeyTier keys(*current_.shards, shape_, packers_.back(), ranks_, keeps_layers, meter_);
      open_.erase(stage);
      closed_keys_ += keys.size();
      closed_bytes_ += keys.bytes().size();
      // The heap would keep the pages of the shards, which the next stage may not need.
      if (keys.bytes().size() > batch_bytes) release_freed_memory();
      found_.stages.push_back({stage, std::move(keys), {}, next_stages, has_moves_inside});
      if (options_.spill_folder && ranks_ == 1 && closed_bytes_ > budget_.memory / 8) spill();
    });
    DiscoveredStage& closed = found_.stages.back();
    closed.shares = Shares(exchange_.all_gather(closed.keys.size()));
  }

  void spill() {
    if (!found_.spill) found_.spill = std::make_unique<Spill>(*options_.spill_folder);
    for (; spilled_stages_ < found_.stages.size(); ++spilled_stages_) {
      DiscoveredStage& stage = found_.stages[spilled_stages_];
      stage.spilled_at = found_.spill->add(stage.keys.bytes());
      stage.keys.drop(meter_);
    }
  }

  const KeySource& source_;
  RecordShape shape_;
  const Budget& budget_;
  const DiscoveryOptions& options_;
  Exchange& exchange_;
  int rank_;
  int ranks_;
  MemoryMeter meter_;
  BatchSizer sizer_;
  /// The bits that any record has had, and each packer so far: a set repacks when it next grows.
  Packer::Words used_{};
  std::deque<Packer> packers_;
  std::map<int, Shards> open_;
  Current current_;
  std::vector<Source> batch_;
  std::vector<MoveBatch> move_batches_;
  std::size_t move_batch_count_ = 0;
  Discovered found_;
  std::uint64_t closed_keys_ = 0;
  std::uint64_t closed_bytes_ = 0;
  std::size_t spilled_stages_ = 0;
};

}  // namespace

TooManyKeys::TooManyKeys(std::uint64_t keys, std::uint64_t memory, int ranks)
    : ResourceError(fmt::format(
          "a full solve needs more than the {} of memory allowed: {} positions were found{}, with "
          "more to come; raise --memory, or choose smaller rules",
          memory_text(static_cast<double>(memory)), grouped(keys),
          ranks > 1 ? " on one rank" : "")),
      found(keys) {}

void append_reached(const AnyGame& game, const State& state, ReachedList& list) {
  const RecordShape shape = game.engines().record_shape();
  const State key = game.engines().key(state);
  std::uint64_t* words = list.append();
  *words++ = hash_words({key.words.data(), shape.key_words});
  *words++ = Reached::tag(game.engines().stage(state), Turn::passes);
  std::copy_n(state.words.begin(), shape.position_words,
              std::copy_n(key.words.begin(), shape.key_words, words));
}

Discovered discover(const AnyGame& game, std::span<const State> roots, const Budget& budget,
                    const DiscoveryOptions& options) {
  const KeySource source{game.engines().record_shape(),
                         [&](std::span<const std::uint64_t> positions, Expansion& out) {
                           game.engines().expand(positions, false, out);
                         }};
  ReachedList reached;
  reached.reset(source.shape.words());
  for (const State& root : roots) append_reached(game, root, reached);
  return discover(source, std::move(reached), budget, options);
}

Discovered discover(const KeySource& source, ReachedList roots, const Budget& budget,
                    const DiscoveryOptions& options) {
  return Discovery(source, budget, options).run(std::move(roots));
}

}  // namespace solve
