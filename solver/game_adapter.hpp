// Compiles the engines for one game, behind the AnyGame seam.
#pragma once

#include <memory>

#include "solver/any_game.hpp"
#include "solver/perft.hpp"
#include "solver/retrograde/dense_space.hpp"
#include "solver/retrograde/hashed_space.hpp"
#include "solver/search/hooks.hpp"
#include "solver/search/search.hpp"

namespace solve {

template <Game G>
class GameAdapter final : public AnyGame {
  using Position = PositionOf<G>;
  using Move = typename G::Move;

 public:
  explicit GameAdapter(const Rules& rules) : info_(G::info()), rules_(rules), game_(rules) {}

  const GameInfo& info() const override { return info_; }
  const Rules& rules() const override { return rules_; }

  State start() const override { return State::of(game_.start()); }
  std::optional<Value> result(const State& state) const override {
    return game_.result(position(state));
  }
  void successors(const State& state, std::vector<Successor>& out) const override {
    out.clear();
    const Position from = position(state);
    if (game_.result(from)) return;
    game_.moves(from, [&](Move move) {
      out.push_back({AnyMove::of(move), State::of(game_.play(from, move))});
    });
  }
  void successor_classes(const State& state, std::vector<std::uint64_t>& out) const override {
    const Position from = position(state);
    if (game_.result(from)) return;
    game_.moves(from, [&](Move move) {
      const auto image = Erased<(sizeof(Position) + 7) / 8 * 8>::of(
          solve::least_image(game_, game_.play(from, move)));
      for (const std::uint64_t word : image.words) out.push_back(word);
    });
  }
  void perft(const State& state, std::span<std::uint64_t> counts,
             const Budget& budget) const override {
    count_sequences(game_, position(state), counts, budget);
  }
  std::optional<bool> can_loop() const override {
    return DeclaresLoops<G> ? std::optional(solve::can_loop(game_)) : std::nullopt;
  }

  std::string format(const State& state) const override { return game_.format(position(state)); }
  State parse(std::string_view text) const override { return State::of(game_.parse(text)); }
  std::string move_name(const State& state, const AnyMove& move) const override {
    return game_.move_name(position(state), move.as<Move>());
  }
  std::string respell_move(std::string_view text) const override {
    if constexpr (RespellsMoves<G>) return game_.respell_move(text);
    return std::string(text);
  }
  std::string draw(const State& state) const override {
    if constexpr (Draws<G>) return game_.draw(position(state));
    return "";
  }
  std::string mover_name(const State& state) const override {
    if constexpr (NamesMover<G>) return game_.mover_name(position(state));
    return "";
  }
  std::string ending(const State& state) const override {
    if constexpr (NamesEndings<G>) return game_.ending(position(state));
    return "";
  }
  int lead(const State& state) const override {
    if constexpr (GuessesLead<G>) return game_.lead(position(state));
    return 0;
  }

  int symmetry_count() const override { return solve::symmetry_count(game_); }
  State transform(const State& state, int symmetry) const override {
    return State::of(transformed(game_, position(state), symmetry));
  }
  State least_image(const State& state) const override {
    return State::of(solve::least_image(game_, position(state)));
  }
  State key(const State& state) const override { return State::of(key_of(game_, position(state))); }
  State idea(const State& state) const override {
    if constexpr (HasIdeas<G>) return State::of(game_.idea(position(state)));
    return least_image(state);
  }
  std::size_t key_bytes() const override { return sizeof(KeyOf<G>); }
  std::size_t position_bytes() const override { return sizeof(Position); }
  int position_version() const override { return solve::position_version<G>(); }
  int stage(const State& state) const override { return stage_of(game_, position(state)); }
  std::optional<std::uint64_t> class_count(std::uint64_t positions) const override {
    if constexpr (CountsClasses<G>) return game_.class_count(positions);
    return HasSymmetry<G> ? std::nullopt : std::optional(positions);
  }

  std::optional<SizeEstimate> estimate(Storage storage, const State& root) const override {
    if constexpr (HasRanking<G>) {
      if (storage == Storage::dense) return game_.dense_estimate();
    }
    if constexpr (EstimatesSize<G>) {
      if (storage == Storage::hashed) {
        const double keys = game_.estimated_keys(position(root));
        return SizeEstimate{keys, 1.5 * keys * Discovery<G>::stored_bytes};
      }
    }
    return std::nullopt;
  }
  std::unique_ptr<Space> space(Storage storage, std::span<const State> roots, const Budget& budget,
                               Cluster& cluster) const override {
    if (storage == Storage::hashed) {
      return std::make_unique<HashedSpace<G>>(game_, roots, budget, cluster);
    }
    if constexpr (HasRanking<G>) return std::make_unique<DenseSpace<G>>(game_, budget);
    throw InputError(info_.title + " has no dense ranking");
  }
  std::unique_ptr<Oracle> searcher(std::uint64_t memory) const override {
    if constexpr (requires { game_.searcher(memory); }) {
      return game_.searcher(memory);
    } else {
      return make_searcher(game_, memory);
    }
  }
  std::optional<std::string> search_hook_fault(const State& state) const override {
    return solve::search_hook_fault(game_, position(state));
  }

 private:
  static Position position(const State& state) { return state.as<Position>(); }

  GameInfo info_;
  Rules rules_;
  G game_;
};

template <Game G>
std::unique_ptr<AnyGame> make_any_game(const Rules& rules) {
  return std::make_unique<GameAdapter<G>>(rules);
}

}  // namespace solve
