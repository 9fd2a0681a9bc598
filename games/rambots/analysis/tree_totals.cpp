#include "games/rambots/analysis/tree_totals.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <span>

#include <boost/unordered/unordered_flat_map.hpp>

#include "games/rambots/analysis/offboard.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/hash.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::rambots {
namespace {

/// Without the padding of a 16-byte alignment, an entry takes 24 bytes and not 32.
struct [[gnu::packed, gnu::aligned(8)]] Count {
  Uint128 value = 0;
};

using Entry = std::pair<Board, Count>;

/// Boards that share an offboard state, each with the number of ways to get there.
struct Shard {
  std::mutex mutex;
  boost::unordered_flat_map<Board, Count, ByBytes> boards;

  std::uint64_t bytes() const { return boards.bucket_count() * (sizeof(Entry) + 1); }

  void add(std::span<const Entry> entries, Uint128 factor, MemoryMeter& meter) {
    const std::scoped_lock lock(mutex);
    for (const auto& [board, count] : entries) {
      if (boards.size() == boards.max_load()) grow(meter);
      boards[board].value += count.value * factor;
    }
  }

  void grow(MemoryMeter& meter) {
    const std::uint64_t before = bytes();
    meter.take(2 * before);
    boards.reserve(boards.size() + 1);
    meter.give_back(3 * before);
    meter.take(bytes());
  }
};

/// The transposition table of one depth.
class Layer {
 public:
  struct Group {
    Offboard offboard;
    std::vector<Shard> shards;
  };

  /// Final states have few offboard states, so threads would queue for them if they were not split.
  Layer(int shards, MemoryMeter& meter) : shards_(shards), meter_(meter) {}

  void add(const Offboard& offboard, std::span<const Entry> entries, Uint128 factor) {
    Group& group = group_of(offboard);
    if (shards_ == 1) return group.shards[0].add(entries, factor, meter_);
    thread_local std::vector<std::vector<Entry>> parts;
    parts.resize(shards_);
    for (auto& part : parts) part.clear();
    // The hash map uses the top and bottom bits of the hash, so the shard comes from the middle.
    for (const Entry& entry : entries)
      parts[hash_of(entry.first) >> 16 & (shards_ - 1)].push_back(entry);
    for (int i = 0; i < shards_; ++i) {
      if (!parts[i].empty()) group.shards[i].add(parts[i], factor, meter_);
    }
  }

  const std::vector<std::unique_ptr<Group>>& groups() const { return groups_; }
  std::uint64_t overhead() const { return groups_.size() * bytes_a_group(); }

 private:
  std::uint64_t bytes_a_group() const { return 4 * sizeof(Group) + shards_ * sizeof(Shard); }

  Group& group_of(const Offboard& offboard) {
    const std::scoped_lock lock(mutex_);
    Group*& group = index_[offboard];
    if (group == nullptr) {
      meter_.take(bytes_a_group());
      groups_.push_back(std::make_unique<Group>(Group{offboard, std::vector<Shard>(shards_)}));
      group = groups_.back().get();
    }
    return *group;
  }

  int shards_;
  MemoryMeter& meter_;
  std::mutex mutex_;
  boost::unordered_flat_map<Offboard, Group*, ByBytes, ByBytes> index_;
  std::vector<std::unique_ptr<Group>> groups_;
};

class TreeCounter {
 public:
  TreeCounter(const Scenario& scenario, const Budget& budget, Detail detail)
      : scenario_(scenario),
        budget_(budget),
        detail_(detail),
        offboard_rules_(scenario),
        // The allocator keeps more than it hands out.
        meter_(budget.memory / 4 * 3) {}

  TreeTotals run() {
    const Entry root{scenario_.start.board, {1}};
    add(offboard_rules_.start(), {&root, 1});
    while (!next_->groups().empty()) {
      const auto layer = std::exchange(next_, std::make_unique<Layer>(1, meter_));
      const auto& groups = layer->groups();
      std::atomic<std::uint64_t> done = 0;
      parallel_each(groups.size(), [&](std::uint64_t i) {
        expand(*groups[i]);
        budget_.report("resolving", ++done, groups.size());
      });
      meter_.give_back(layer->overhead());
    }
    return sum_up();
  }

 private:
  /// An action reaches up to three goals, and then wins or robs one of four robots, or neither.
  static constexpr int effect_codes = 4 * 6;
  static constexpr std::size_t boards_a_task = 2048;

  static int code_of(Effect effect) {
    return 6 * effect.goals + (effect.won ? 5 : effect.victim + 1);
  }

  void add(const OffboardRules::Transition& transition, std::span<const Entry> entries) {
    Entry sum;
    if (transition.is_final && detail_ == Detail::goals) {
      for (const Entry& entry : entries) sum.second.value += entry.second.value;
      entries = {&sum, 1};
    }
    (transition.is_final ? outcomes_ : *next_)
        .add(transition.offboard, entries, transition.unplayed);
  }

  void expand(Layer::Group& group) {
    Shard& shard = group.shards[0];
    const std::uint64_t bytes = shard.bytes();
    meter_.take(bytes);
    const std::vector<Entry> entries(shard.boards.begin(), shard.boards.end());
    shard.boards = decltype(shard.boards)();
    meter_.give_back(bytes);
    states_ += entries.size();
    const auto moves = offboard_rules_.moves(group.offboard);
    parallel_ranges(entries.size(), boards_a_task, [&](std::uint64_t begin, std::uint64_t end) {
      budget_.check();
      for (const auto& move : moves) play(move, std::span(entries).subspan(begin, end - begin));
    });
    meter_.give_back(bytes);
  }

  void play(const OffboardRules::Move& move, std::span<const Entry> entries) {
    thread_local std::array<std::vector<Entry>, effect_codes> buffers;
    auto& results = buffers;
    for (auto& boards : results) boards.clear();
    std::array<Effect, effect_codes> effects;
    const Setup& setup = scenario_.setup;
    const int reached = move.offboard.hands[move.robot].reached;
    const auto ways = move.action.is_hidden() ? std::span<const Heading>(headings)
                                              : std::span(&move.action.heading, 1);
    for (const auto& [board, count] : entries) {
      const Field before = setup.field(board);
      for (const Heading way : ways) {
        Field field = before;
        const Effect effect = perform(setup, field, move.robot, {move.action.piece, way}, reached);
        effects[code_of(effect)] = effect;
        results[code_of(effect)].emplace_back(field.board, count);
      }
    }
    for (int code = 0; code < effect_codes; ++code) {
      if (results[code].empty()) continue;
      for (const auto& transition : offboard_rules_.transitions(move, effects[code]))
        add(transition, results[code]);
    }
  }

  TreeTotals sum_up() const {
    TreeTotals totals;
    for (const auto& group : outcomes_.groups()) {
      Uint128& by_goals = totals.by_goals[group->offboard.reached()];
      for (const Shard& shard : group->shards) {
        budget_.check();
        totals.outcomes += shard.boards.size();
        for (const auto& [board, count] : shard.boards) {
          totals.combinations += count.value;
          by_goals += count.value;
          for (const Colour robot : scenario_.setup.robots()) {
            totals.by_final_cell[robot][board.cell(robot)] += count.value;
          }
        }
      }
    }
    totals.states = states_ + totals.outcomes;
    return totals;
  }

  const Scenario& scenario_;
  const Budget& budget_;
  Detail detail_;
  OffboardRules offboard_rules_;
  MemoryMeter meter_;
  Layer outcomes_{detail_ == Detail::goals ? 1 : 16, meter_};
  std::unique_ptr<Layer> next_ = std::make_unique<Layer>(1, meter_);
  std::atomic<std::uint64_t> states_ = 0;
};

}  // namespace

TreeTotals count_tree(const Scenario& scenario, const Budget& budget, Detail detail) {
  return TreeCounter(scenario, budget, detail).run();
}

}  // namespace solve::rambots
