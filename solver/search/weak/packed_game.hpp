// Gives any game the weak solver, with no help from the game. The game's type is hidden behind
// positions that are plain words, so that the solver is compiled once and not for each game.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "solver/search/hooks.hpp"
#include "solver/search/weak/weak_solver.hpp"

namespace solve::search {

/// Each `node` and `out` points to at least words() words.
class PackedGame {
 public:
  using Word = std::uint64_t;
  /// A position, and the margin that its mover needs.
  static constexpr std::size_t most_words = max_position_bytes / 8 + 1;

  /// It keeps its memory from one node to the next.
  struct Children {
    struct Child {
      Turn turn;
      Bounds bounds;
    };

    std::size_t size = 0;
    std::vector<Child> items;
    /// For each child, its node and then its key. Only a child whose bounds are open has a key.
    std::vector<Word> words;
  };

  virtual ~PackedGame() = default;

  virtual std::size_t words() const = 0;
  virtual Bounds root(const State& state, Word* out) const = 0;
  /// If a move wins at once, it gives only that one. A child may be over though its bounds are
  /// open. Its only child is then itself, with exact bounds.
  virtual void expand(const Word* node, Children& children) const = 0;
  virtual void key(const Word* node, Word* out) const = 0;
  /// Whether the keys rest on symmetries that check_symmetries must vouch for.
  virtual bool needs_checks() const = 0;
  virtual void check_symmetries(const Word* node) const = 0;
};

/// For a game that can loop.
std::unique_ptr<WeakSolver> make_closed_set_solver(std::unique_ptr<const PackedGame> game,
                                                   std::uint64_t memory);
/// For one that cannot. Null if `memory` is too small.
std::unique_ptr<WeakSolver> make_packed_solver(std::unique_ptr<const PackedGame> game,
                                               std::uint64_t memory);

/// For a game in which it takes a while to find out that a player has no move. `next_positions`
/// calls visit(next, turn, move_count) for each move, and returns false if there is none.
template <class G>
concept FindsEndsLate = requires(const G& game, const PositionOf<G>& position,
                                 void (*visit)(const PositionOf<G>&, Turn, std::size_t)) {
  { game.next_positions(position, visit) } -> std::same_as<bool>;
  // Whether the game is over for any other reason.
  { game.has_ended_outright(position) } -> std::same_as<bool>;
};

template <Playable G>
class PackedGameOf final : public PackedGame {
  using Position = PositionOf<G>;
  static constexpr std::size_t position_words =
      (std::max(sizeof(Position), sizeof(KeyOf<G>)) + 7) / 8;

 public:
  /// With `root_need`, it is the game in which the mover wins by reaching a margin. A root needs
  /// the margin that `root_need` points to when the root is made.
  PackedGameOf(const G& game, const int* root_need, bool can_loop)
      : game_(game), tree_(game), root_need_(root_need) {
    // Play that can loop comes to the images of its positions from any start.
    if (can_loop) needs_checks_ = symmetry_count(game) > 1;
  }

  std::size_t words() const override { return position_words + (root_need_ != nullptr ? 1 : 0); }

  Bounds root(const State& state, Word* out) const override {
    const auto position = state.as<Position>();
    // Checks repay their cost only below a symmetric position, where most nodes have images.
    if (!needs_checks_) {
      needs_checks_ = ChecksSymmetries<G> && class_size(game_, position) < symmetry_count(game_);
    }
    return pack_node(position, root_need_ != nullptr ? *root_need_ : 0, out);
  }

  void expand(const Word* node, Children& children) const override {
    const Position position = unpack(node);
    const int need = root_need_ != nullptr ? need_of(node) : 0;
    const std::size_t stride = 2 * words();
    if (children.words.size() < children.items.size() * stride) children = {};
    std::size_t size = 0;
    bool wins = false;
    const auto add = [&](const Position& next, Turn turn, bool wants_bounds) {
      if (size == children.items.size()) {
        children.items.resize(2 * size + 16);
        children.words.resize(children.items.size() * stride);
      }
      const Bounds bounds = pack_node(next, turn == Turn::stays ? need : 1 - need,
                                      &children.words[size * stride], wants_bounds);
      children.items[size++] = {turn, bounds};
      return wins = turn == Turn::stays ? bounds.lower > drawn : bounds.upper < drawn;
    };
    list_children(position, wins, add);
    children.size = wins ? 1 : size;
    if (wins) {
      std::memmove(children.words.data(), &children.words[(size - 1) * stride],
                   stride * sizeof(Word));
      children.items[0] = children.items[size - 1];
      return;
    }
    for (std::size_t index = 0; index < size; ++index) {
      Word* child = &children.words[index * stride];
      if (!children.items[index].bounds.is_exact()) key(child, child + stride / 2);
    }
  }

  void key(const Word* node, Word* out) const override {
    if (needs_checks()) {
      pack(key_of(game_, unpack(node)), out);
    } else {
      pack(tree_.key({unpack(node)}), out);
    }
    if (root_need_ != nullptr) out[position_words] = node[position_words];
  }

  bool needs_checks() const override { return ChecksSymmetries<G> && needs_checks_ == true; }
  void check_symmetries([[maybe_unused]] const Word* node) const override {
    if constexpr (ChecksSymmetries<G>) game_.check_symmetries(unpack(node));
  }

 private:
  /// Calls add(next, turn, wants_bounds) for each move, until it has set `wins`.
  template <class Add>
  void list_children(const Position& position, [[maybe_unused]] const bool& wins, Add add) const {
    if constexpr (FindsEndsLate<G>) {
      // With many moves, it is rare that one leaves the opponent with none.
      constexpr std::size_t few_moves = 4;
      const auto offer = [&](const Position& next, Turn turn, std::size_t move_count) {
        if (!wins) add(next, turn, move_count <= few_moves || game_.has_ended_outright(next));
      };
      if (!game_.next_positions(position, offer)) add(position, Turn::stays, true);
    } else {
      const auto offer = [&](const auto& child, Ordering /*ordering*/) {
        return add(child.position, tree_.turn_into(child), true);
      };
      // A game's candidate moves keep the value, but need not keep the margin.
      if (NarrowsMoves<G> && root_need_ == nullptr) return tree_.expand({position}, offer);
      tree_.template expand<false>({position}, offer);
    }
  }

  template <Packed T>
  static void pack(const T& value, Word* out) {
    std::fill_n(out, position_words, 0);
    std::memcpy(out, &value, sizeof value);
  }
  static Position unpack(const Word* node) {
    Position position;
    std::memcpy(static_cast<void*>(&position), node, sizeof position);
    return position;
  }

  /// The need is stored with its sign lowest, so that few bits are set for the networks to read.
  Bounds pack_node(const Position& position, [[maybe_unused]] int need, Word* out,
                   bool wants_bounds = true) const {
    pack(position, out);
    if constexpr (HasMargin<G>) {
      if (root_need_ != nullptr) {
        out[position_words] = 2 * static_cast<Word>(std::abs(need)) + (need < 0 ? 1 : 0);
        if (!wants_bounds || !game_.result(position)) return {};
        return Bounds::exactly(game_.margin(position) >= need ? won : -won);
      }
    }
    return wants_bounds ? static_bounds(game_, position) : Bounds{};
  }
  static int need_of(const Word* node) {
    const int size = static_cast<int>(node[position_words] / 2);
    return node[position_words] % 2 == 0 ? size : -size;
  }

  const G& game_;
  GameTree<G> tree_;
  const int* root_need_;
  /// Chosen at the first root, before any other thread runs.
  mutable std::optional<bool> needs_checks_;
};

/// The game must outlive the solvers that it makes.
template <Playable G>
WeakSolverMaker weak_solver_maker(const G& game, const int* root_need = nullptr) {
  return [&game, root_need](std::uint64_t memory, bool can_loop) {
    const auto make = can_loop ? make_closed_set_solver : make_packed_solver;
    return make(std::make_unique<PackedGameOf<G>>(game, root_need, can_loop), memory);
  };
}

}  // namespace solve::search
