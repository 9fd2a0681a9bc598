// Compiles the engines for one game, behind AnyGame and GameEngines.
#pragma once

#include <memory>

#include "solver/base/random.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/perft.hpp"
#include "solver/retrograde/dense/dense_space.hpp"
#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/retrograde/hashed/records.hpp"
#include "solver/search/haven_search.hpp"
#include "solver/search/hooks.hpp"
#include "solver/search/margin_search.hpp"
#include "solver/search/search.hpp"

namespace solve {

template <Playable G>
class GameAdapter final : public AnyGame, public GameEngines {
  using Position = PositionOf<G>;
  using Move = typename G::Move;

 public:
  /// The game is made in place, from `arguments`.
  template <class... Arguments>
  GameAdapter(GameInfo info, Rules rules, Arguments&&... arguments)
      : info_(std::move(info)),
        rules_(std::move(rules)),
        game_(std::forward<Arguments>(arguments)...) {}

  const GameInfo& info() const override { return info_; }
  const Rules& rules() const override { return rules_; }
  std::optional<std::uint64_t> source_digest() const override {
    if constexpr (requires { game_.source_digest(); }) return game_.source_digest();
    return std::nullopt;
  }
  std::string_view source_text() const override {
    if constexpr (requires { game_.source_text(); }) return game_.source_text();
    return {};
  }
  const GameEngines& engines() const override { return *this; }

  State start() const override { return State::of(game_.start()); }
  Status status(const State& state) const override {
    const std::optional<Value> ending = game_.result(position(state));
    return ending ? Status{Actor::nobody, *ending} : Status{};
  }
  void successors(const State& state, std::vector<Successor>& out) const override {
    checked(state);
    unchecked_successors(state, out);
  }
  void unchecked_successors(const State& state, std::vector<Successor>& out) const override {
    out.clear();
    const Position from = position(state);
    if (game_.result(from)) return;
    for_each_successor(game_, from, [&](Move move, const Position& next, Turn turn) {
      out.push_back({AnyMove::of(move), State::of(next), turn});
    });
  }
  std::optional<Successor> random_successor(const State& state, Random& random,
                                            [[maybe_unused]] bool wants_move) const override {
    const Position from = position(state);
    if constexpr (requires { game_.random_successor(from, random, wants_move); }) {
      const auto one = game_.random_successor(from, random, wants_move);
      if (!one) return std::nullopt;
      return Successor{AnyMove::of(one->move), State::of(one->next), one->turn};
    } else {
      if (game_.result(from)) return std::nullopt;
      thread_local std::vector<AnyMove> all;
      moves(state, all);
      return play(state, random.pick(all));
    }
  }
  void moves(const State& state, std::vector<AnyMove>& out) const override {
    out.clear();
    game_.moves(checked(state), [&](Move move) { out.push_back(AnyMove::of(move)); });
  }
  Successor play(const State& state, const AnyMove& move) const override {
    const Position from = position(state);
    return {move, State::of(game_.play(from, move.as<Move>())),
            turn_after(game_, from, move.as<Move>())};
  }
  void successor_classes(const State& state, std::vector<std::uint64_t>& out) const override {
    const Position from = checked(state);
    if (game_.result(from)) return;
    for_each_successor(game_, from, [&](Move /*move*/, const Position& next, Turn /*turn*/) {
      const auto image =
          Erased<(sizeof(Position) + 7) / 8 * 8>::of(solve::least_image(game_, next));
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
  bool has_extra_turns() const override {
    // A game defined at run time has each hook, and says whether it uses it.
    if constexpr (requires { game_.has_extra_turns(); }) return game_.has_extra_turns();
    return HasExtraTurns<G>;
  }
  bool has_margin() const override {
    if constexpr (requires { game_.has_margin(); }) return game_.has_margin();
    return HasMargin<G>;
  }
  int margin(const State& state) const override {
    if constexpr (HasMargin<G>) return game_.margin(position(state));
    throw std::logic_error("this game has no scores");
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
  Picture picture(const State& state) const override {
    if constexpr (HasPicture<G>) return game_.picture(position(state));
    return {};
  }
  int lead(const State& state) const override {
    if constexpr (GuessesLead<G>) return game_.lead(position(state));
    return 0;
  }

  bool symmetries_are_trusted() const override {
    return !ChecksSymmetries<G> || symmetry_count() == 1;
  }
  void check_symmetries(const State& state) const override { checked(state); }
  int symmetry_count() const override { return solve::symmetry_count(game_); }
  State transform(const State& state, int symmetry) const override {
    return State::of(transformed(game_, checked(state), symmetry));
  }
  State least_image(const State& state) const override {
    return State::of(solve::least_image(game_, position(state)));
  }
  State key(const State& state) const override { return State::of(key_of(game_, position(state))); }
  State idea(const State& state) const override {
    if constexpr (HasIdeas<G>) return State::of(game_.idea(position(state)));
    return least_image(state);
  }
  std::pair<State, int> shape(const State& state) const override {
    if constexpr (HasShapes<G>) {
      const auto [drawn, count] = game_.shape(position(state));
      return {State::of(drawn), count};
    }
    return {least_image(state), 0};
  }
  std::optional<ShapeWords> shape_words() const override {
    if constexpr (HasShapes<G>) return game_.shape_words();
    return std::nullopt;
  }
  std::size_t key_bytes() const override { return Records(game_).key_bytes(); }
  std::size_t position_bytes() const override { return sizeof(Position); }
  int position_version() const override { return solve::position_version<G>(); }
  int stage(const State& state) const override { return stage_of(game_, position(state)); }
  std::optional<std::uint64_t> class_count(std::uint64_t positions) const override {
    if constexpr (CountsClasses<G>) return game_.class_count(positions);
    return HasSymmetry<G> ? std::nullopt : std::optional(positions);
  }
  std::string counting() const override {
    if constexpr (requires { game_.counting(); }) return game_.counting();
    return "";
  }

  RecordShape record_shape() const override { return Records(game_).shape(); }
  void expand(std::span<const std::uint64_t> positions, bool keys_only,
              Expansion& out) const override {
    Records(game_).expand(positions, keys_only, out);
  }
  void weigh(std::span<const std::uint64_t> positions,
             std::span<std::uint64_t> weights) const override {
    Records(game_).weigh(positions, weights);
  }

  std::optional<SizeEstimate> estimate(Storage storage, const State& root) const override {
    if constexpr (HasRanking<G>) {
      if (storage == Storage::dense) return game_.dense_estimate();
    }
    if constexpr (EstimatesSize<G>) {
      if (storage == Storage::hashed) {
        const double keys = game_.estimated_keys(position(root));
        return SizeEstimate{keys, keys * static_cast<double>(8 * record_shape().words())};
      }
    }
    return std::nullopt;
  }
  std::unique_ptr<Space> space(Storage storage, std::span<const State> roots,
                               const Budget& budget) const override {
    if (storage == Storage::hashed) return std::make_unique<HashedSpace>(*this, roots, budget);
    if constexpr (HasRanking<G>) return std::make_unique<DenseSpace<G>>(game_, budget);
    throw InputError(info_.title + " has no dense ranking");
  }
  std::shared_ptr<const Shelter> shelter() const override {
    if constexpr (requires { game_.shelter(); }) return game_.shelter();
    return nullptr;
  }
  std::shared_ptr<const DrawFacts> draw_facts() const override {
    if constexpr (requires { game_.draw_facts(); }) return game_.draw_facts();
    return nullptr;
  }
  std::unique_ptr<Oracle> searcher(std::uint64_t memory) const override {
    return with_havens(*this, memory, [&](std::uint64_t share) {
      if constexpr (requires { game_.searcher(share); }) {
        return game_.searcher(share);
      } else {
        return make_searcher(game_, share);
      }
    });
  }
  std::unique_ptr<MarginOracle> margin_searcher(std::uint64_t memory) const override {
    if constexpr (HasMargin<G>) return make_margin_searcher(game_, memory);
    throw std::logic_error("this game has no scores");
  }
  std::optional<std::string> search_hook_fault(const State& state) const override {
    return solve::search_hook_fault(game_, position(state));
  }

 private:
  static Position position(const State& state) { return state.as<Position>(); }
  /// Throws InputError unless the declared symmetries hold at this position.
  Position checked(const State& state) const {
    if constexpr (ChecksSymmetries<G>) game_.check_symmetries(position(state));
    return position(state);
  }

  GameInfo info_;
  Rules rules_;
  G game_;
};

template <Game G>
std::unique_ptr<AnyGame> make_any_game(const Rules& rules) {
  return std::make_unique<GameAdapter<G>>(G::info(), rules, rules);
}

}  // namespace solve
