// Gives any game the weak solver, with no help from the game. The game's type is hidden behind
// positions that are plain words, so that the solver is compiled once and not for each game.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>

#include "solver/search/hooks.hpp"
#include "solver/search/weak/weak_solver.hpp"

namespace solve::search {

/// Each `node` and `out` points to at least words() words.
class PackedGame {
 public:
  using Word = std::uint64_t;
  /// A position, and the margin that its mover needs.
  static constexpr std::size_t most_words = max_position_bytes / 8 + 1;

  class Visitor {
   public:
    /// Returns true to stop.
    virtual bool visit(const Word* child, Turn turn, Bounds bounds) = 0;

   protected:
    ~Visitor() = default;
  };

  virtual ~PackedGame() = default;

  virtual std::size_t words() const = 0;
  virtual Bounds root(const State& state, Word* out) const = 0;
  virtual void expand(const Word* node, Visitor& visitor) const = 0;
  virtual void key(const Word* node, Word* out) const = 0;
  /// Whether the keys rest on symmetries that check_symmetries must vouch for.
  virtual bool needs_checks() const = 0;
  virtual void check_symmetries(const Word* node) const = 0;
  virtual int symmetry_count() const = 0;
  virtual void transform(const Word* node, int symmetry, Word* out) const = 0;
};

/// For a game that can loop.
std::unique_ptr<WeakSolver> make_closed_set_solver(std::unique_ptr<const PackedGame> game,
                                                   std::uint64_t memory);
/// For one that cannot. Null if `memory` is too small.
std::unique_ptr<WeakSolver> make_packed_solver(std::unique_ptr<const PackedGame> game,
                                               std::uint64_t memory);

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
    if (can_loop) needs_checks_ = symmetry_count() > 1;
  }

  std::size_t words() const override { return position_words + (root_need_ != nullptr ? 1 : 0); }

  Bounds root(const State& state, Word* out) const override {
    const auto position = state.as<Position>();
    // Checks repay their cost only below a symmetric position, where most nodes have images.
    if (!needs_checks_) {
      needs_checks_ = ChecksSymmetries<G> && class_size(game_, position) < symmetry_count();
    }
    return pack_node(position, root_need_ != nullptr ? *root_need_ : 0, out);
  }

  void expand(const Word* node, Visitor& visitor) const override {
    const int need = root_need_ != nullptr ? need_of(node) : 0;
    const auto offer = [&](const auto& child, Ordering /*ordering*/) {
      std::array<Word, position_words + 1> words{};
      const Turn turn = tree_.turn_into(child);
      const Bounds bounds =
          pack_node(child.position, turn == Turn::stays ? need : 1 - need, words.data());
      return visitor.visit(words.data(), turn, bounds);
    };
    // A game's candidate moves keep the value, but need not keep the margin.
    if (NarrowsMoves<G> && root_need_ == nullptr) return tree_.expand({unpack(node)}, offer);
    tree_.template expand<false>({unpack(node)}, offer);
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
  int symmetry_count() const override { return solve::symmetry_count(game_); }
  void transform(const Word* node, int symmetry, Word* out) const override {
    pack(transformed(game_, unpack(node), symmetry), out);
  }

 private:
  template <Packed T>
  static void pack(const T& value, Word* out) {
    std::memcpy(out, &value, sizeof value);
  }
  static Position unpack(const Word* node) {
    Position position;
    std::memcpy(static_cast<void*>(&position), node, sizeof position);
    return position;
  }

  /// The need is stored with its sign lowest, so that few bits are set for the networks to read.
  Bounds pack_node(const Position& position, [[maybe_unused]] int need, Word* out) const {
    pack(position, out);
    if constexpr (HasMargin<G>) {
      if (root_need_ != nullptr) {
        out[position_words] = 2 * static_cast<Word>(std::abs(need)) + (need < 0 ? 1 : 0);
        if (!game_.result(position)) return {};
        return Bounds::exactly(game_.margin(position) >= need ? won : -won);
      }
    }
    return static_bounds(game_, position);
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
