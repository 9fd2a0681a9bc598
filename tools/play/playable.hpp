// A game as people play it, in the terminal or on a page: for two or for one, with or without
// chance. A player makes a choice. If that is a throw, chance picks which of its steps is taken.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/base/random.hpp"
#include "solver/odds/chance_game.hpp"
#include "solver/strategy/strategy.hpp"
#include "tools/cli/game_entry.hpp"

namespace solve::tools {

class Computer;

struct PlayState {
  struct Throw {
    std::size_t choice;
    std::size_t outcome;
    friend auto operator<=>(const Throw&, const Throw&) = default;
  };
  friend auto operator<=>(const PlayState&, const PlayState&) = default;

  State position;
  /// A throw that has left a choice of moves, or has ended the game.
  std::optional<Throw> thrown{};
};

struct PlayStep {
  /// As in --moves, which joins a step that `awaits_move` to the next with ':'.
  std::string name;
  PlayState next;
  Turn turn = Turn::passes;
  /// The rest is for a throw.
  std::uint32_t weight = 1;
  std::string outcome{};
  /// The outcome's only move, which is part of this step.
  std::string forced{};
  bool awaits_move = false;
};

struct PlayChoice {
  bool is_throw() const { return !steps.front().outcome.empty(); }
  /// By the weights.
  const PlayStep& drawn_step(Random& random) const;

  std::string name;
  std::vector<PlayStep> steps;
};

std::optional<PlayStep> step_named(std::span<const PlayChoice> choices, std::string_view name);

struct PlayEnd {
  /// For the player to move.
  Value result;
  /// Empty if the game does not say.
  std::string reason;
  /// In a game for one that is played for a score.
  std::optional<int> score{};
};

/// The steps taken from a root.
struct History {
  PlayState root;
  bool is_for_one = false;
  std::vector<PlayStep> steps{};

  const PlayState& after(std::size_t count) const {
    return count == 0 ? root : steps[count - 1].next;
  }
  const PlayState& now() const { return after(steps.size()); }
  Seat to_move_after(std::size_t count) const;
  Seat to_move() const { return to_move_after(steps.size()); }
  /// The number, from 1, of the move that follows so many steps, or that they have begun.
  std::size_t ply_after(std::size_t count) const;
  /// The whole moves, as --moves takes them.
  std::vector<std::string> line() const;
};

/// Every method may be called from several threads at once, and throws InputError for a mistake in
/// a game file.
class Playable {
 public:
  /// Reads --position, --moves and --load, which may complete the rules. It solves nothing. The
  /// entry must outlive the result.
  static std::unique_ptr<Playable> open(const GameEntry& entry, const Rules& rules,
                                        const Arguments& arguments, const Budget& budget);
  virtual ~Playable() = default;

  /// Null for a game for two without chance.
  virtual const odds::GameTraits* traits() const = 0;
  bool is_for_one() const { return traits() != nullptr && traits()->is_for_one; }
  bool has_chance() const { return traits() != nullptr && traits()->has_chance; }

  /// Where those flags lead.
  virtual State root() const = 0;
  History history_from(const State& position) const { return {{position}, is_for_one()}; }
  /// Of the player to move at the root, and of the other. A name that the game lacks is empty.
  virtual std::array<std::string, 2> side_names() const = 0;

  /// Nothing while play goes on.
  virtual std::optional<PlayEnd> end(const PlayState& state) const = 0;
  virtual std::vector<PlayChoice> choices(const PlayState& state) const = 0;
  /// The name of the choice that a person typed. Throws InputError, listing the legal ones.
  virtual std::string typed_choice(const PlayState& state, std::string_view typed) const = 0;
  /// For a text such as --moves takes.
  virtual std::vector<PlayStep> typed_steps(const State& from, std::string_view typed) const = 0;

  /// One that knows nothing yet, for games from the root. `fresh_budget` gives the time for one
  /// answer, counted from the call. It must not outlive this game.
  virtual std::unique_ptr<Computer> new_computer(std::function<Budget()> fresh_budget) const = 0;

  /// As in AnyGame.
  virtual const GameInfo& info() const = 0;
  virtual const Rules& rules() const = 0;
  virtual State start() const = 0;
  virtual std::string format(const State& position) const = 0;
  virtual State parse(std::string_view text) const = 0;
  virtual std::string draw(const State& position) const = 0;
  virtual std::string mover_name(const State& position) const = 0;
  virtual Picture picture(const State& position) const = 0;
};

/// What an AnyGame and a ChanceGame answer alike.
template <class Game>
class PlayableOf : public Playable {
 public:
  virtual const Game& game() const = 0;

  const GameInfo& info() const override { return game().info(); }
  const Rules& rules() const override { return game().rules(); }
  State start() const override { return game().start(); }
  std::string format(const State& position) const override { return game().format(position); }
  State parse(std::string_view text) const override { return game().parse(text); }
  std::string draw(const State& position) const override { return game().draw(position); }
  std::string mover_name(const State& position) const override {
    return game().mover_name(position);
  }
  Picture picture(const State& position) const override { return game().picture(position); }
};

inline bool is_playable(const GameEntry& entry) { return entry.make || entry.make_with_chance; }

/// For an action that shows the way to a position too. It may end where no position is left.
struct GivenLine {
  GivenLine(const GameEntry& entry, const Rules& rules, Arguments given, const Budget& budget);

  /// Without --moves, and such that they open the game at the history's root.
  Arguments arguments;
  std::unique_ptr<Playable> game;
  /// The steps of --moves.
  History history;
};

/// Sets `sides`, if the game names both.
void put_sides(Json& object, const Playable& game);

}  // namespace solve::tools
