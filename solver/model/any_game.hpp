// A game with its types erased. Hot loops sit below this as templates; analyses and actions sit
// above it, and are compiled once. Every method may be called from several threads at once.
#pragma once

#include <memory>
#include <string>

#include "solver/model/game_rules.hpp"
#include "solver/model/oracle.hpp"

namespace solve {

class DrawFacts;
class GameEngines;
class Shelter;

/// Positions and moves as people read and type them.
class GameNotation {
 public:
  virtual ~GameNotation() = default;

  virtual std::string format(const State& state) const = 0;
  virtual State parse(std::string_view text) const = 0;
  virtual std::string move_name(const State& state, const AnyMove& move) const = 0;
  virtual std::string respell_move(std::string_view text) const = 0;
  /// These three are empty where the game has no such hook.
  virtual std::string draw(const State& state) const = 0;
  virtual std::string mover_name(const State& state) const = 0;
  virtual std::string ending(const State& state) const = 0;
  /// With no spots where the game has no such hook.
  virtual Picture picture(const State& state) const = 0;
};

/// Which positions count as the same.
class GameSymmetry {
 public:
  virtual ~GameSymmetry() = default;

  /// False for symmetries that a game file declares. Then moves, successors, transform and
  /// our_result check each position, so whatever follows from those holds of its images too. So
  /// does all that a table says. Only a search checks nothing, and must be asked about each image.
  virtual bool symmetries_are_trusted() const = 0;
  /// Throws InputError unless each image has the same ending, or the images of the same moves.
  virtual void check_symmetries(const State& state) const = 0;
  virtual int symmetry_count() const = 0;
  virtual State transform(const State& state, int symmetry) const = 0;
  /// Equal exactly for symmetric positions, and itself a position.
  virtual State least_image(const State& state) const = 0;
  /// For comparing only: it need not be a position.
  virtual State idea(const State& state) const = 0;
  /// A position to draw for this idea, and a count. Without the hook, the least image and 0.
  virtual std::pair<State, int> shape(const State& state) const = 0;
  virtual std::optional<ShapeWords> shape_words() const = 0;
};

/// A game under fixed options.
class AnyGame : public GameRules, public GameNotation, public GameSymmetry {
 public:
  virtual const GameInfo& info() const = 0;
  virtual const Rules& rules() const = 0;
  /// A hash of the text that defines a game loaded at run time. Nothing for a C++ game.
  virtual std::optional<std::uint64_t> source_digest() const = 0;
  /// That text. Empty for a C++ game.
  virtual std::string_view source_text() const = 0;

  /// A guess from -1000 to 1000 at how well the mover stands.
  virtual int lead(const State& state) const = 0;
  /// Where a side may be able to hold out for ever (shelter.hpp). Null if the game has no such
  /// hook, or no shelter under these rules. It must not outlive this game.
  virtual std::shared_ptr<const Shelter> shelter() const = 0;
  /// What proofs may rely on beside the rules (draw_facts.hpp). Null in the same cases.
  virtual std::shared_ptr<const DrawFacts> draw_facts() const = 0;
  virtual const GameEngines& engines() const = 0;
};

/// How a stored file, or a message to another process, names a game under its options.
struct GameIdentity {
  static GameIdentity of(const AnyGame& game) {
    GameIdentity identity{game.info().name, {}, game.source_digest()};
    for (const std::string& name : game.rules().names()) {
      identity.rules.emplace_back(name, game.rules().text(name));
    }
    return identity;
  }
  /// An option that is newer than the file has its default, which keeps the old behaviour. Throws
  /// InputError if the game lacks one of the options or values.
  Rules rules_for(const GameInfo& info) const {
    Rules stored(info.options);
    for (const auto& [name, text] : rules) stored.set(name, text);
    return stored;
  }
  friend bool operator==(const GameIdentity&, const GameIdentity&) = default;

  std::string game;
  std::vector<std::pair<std::string, std::string>> rules{};
  std::optional<std::uint64_t> source_digest{};
};

}  // namespace solve
