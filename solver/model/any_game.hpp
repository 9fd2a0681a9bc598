// The one type-erased seam. Hot loops sit below it as templates; analyses and actions sit above
// it, and are compiled once. The hooks' contracts are in game.hpp.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/model/oracle.hpp"
#include "solver/model/state.hpp"
#include "solver/model/storage.hpp"

namespace solve {

class MarginOracle;
class Shelter;
class Space;
struct Expansion;
struct RecordShape;

/// A game under fixed rules. Every method may be called from several threads at once.
class AnyGame {
 public:
  virtual ~AnyGame() = default;

  virtual const GameInfo& info() const = 0;
  virtual const Rules& rules() const = 0;
  /// A hash of the text that defines a game loaded at run time. Nothing for a C++ game.
  virtual std::optional<std::uint64_t> source_digest() const = 0;
  /// That text. Empty for a C++ game.
  virtual std::string_view source_text() const = 0;
  /// A hash of all that decides the play: the name, the options, and the source if there is one.
  std::uint64_t rules_digest() const;

  virtual State start() const = 0;
  virtual std::optional<Value> result(const State& state) const = 0;
  /// Replaces the contents of `out`. A finished game has no successors.
  virtual void successors(const State& state, std::vector<Successor>& out) const = 0;
  /// For an unfinished game: its moves without playing them. Replaces the contents of `out`.
  virtual void moves(const State& state, std::vector<AnyMove>& out) const = 0;
  virtual Successor play(const State& state, const AnyMove& move) const = 0;
  /// Appends each successor's least image, packed as the words of a State that the game uses.
  virtual void successor_classes(const State& state, std::vector<std::uint64_t>& out) const = 0;
  /// Adds to `counts[n]` the move sequences of length n + 1.
  virtual void perft(const State& state, std::span<std::uint64_t> counts,
                     const Budget& budget) const = 0;
  /// Nothing where the game does not say.
  virtual std::optional<bool> can_loop() const = 0;
  /// False promises that every successor has Turn::passes.
  virtual bool has_extra_turns() const = 0;
  virtual bool has_margin() const = 0;
  /// For a finished position of a game that has margins.
  virtual int margin(const State& state) const = 0;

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
  virtual int lead(const State& state) const = 0;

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
  /// These two are for comparing only: they need not be positions.
  virtual State key(const State& state) const = 0;
  virtual State idea(const State& state) const = 0;
  /// A position to draw for this idea, and a count. Without the hook, the least image and 0.
  virtual std::pair<State, int> shape(const State& state) const = 0;
  virtual std::optional<ShapeWords> shape_words() const = 0;
  virtual std::size_t key_bytes() const = 0;
  virtual std::size_t position_bytes() const = 0;
  virtual int position_version() const = 0;
  virtual int stage(const State& state) const = 0;
  virtual std::optional<std::uint64_t> class_count(std::uint64_t positions) const = 0;
  /// Empty where counts are of real positions. Otherwise they count keys, and this says how keys
  /// merge positions, as in "seen from the mover".
  virtual std::string counting() const = 0;

  /// These three work on many positions at once, each given as RecordShape::input_words words.
  virtual RecordShape record_shape() const = 0;
  /// Replaces `out` with the positions' endings and moves. `keys_only` is for positions that were
  /// expanded before without it, since it skips the check of a game file's symmetries.
  virtual void expand(std::span<const std::uint64_t> positions, bool keys_only,
                      Expansion& out) const = 0;
  /// How many real positions share each one's key.
  virtual void weigh(std::span<const std::uint64_t> positions,
                     std::span<std::uint64_t> weights) const = 0;

  /// What a solve from `root` would need in that storage, where the game can say.
  virtual std::optional<SizeEstimate> estimate(Storage storage, const State& root) const = 0;
  /// Numbers the positions. Hashed storage discovers them from `roots`, and throws ResourceError
  /// past the budget's memory. The space must not outlive this game.
  virtual std::unique_ptr<Space> space(Storage storage, std::span<const State> roots,
                                       const Budget& budget) const = 0;
  /// Where a side may be able to hold out for ever (shelter.hpp). Null if the game has no such
  /// hook, or no shelter under these rules. It must not outlive this game.
  virtual std::shared_ptr<const Shelter> shelter() const = 0;
  /// An alpha-beta search within `memory` bytes. It must not outlive this game.
  virtual std::unique_ptr<Oracle> searcher(std::uint64_t memory) const = 0;
  /// The same for margins, in a game that has them.
  virtual std::unique_ptr<MarginOracle> margin_searcher(std::uint64_t memory) const = 0;
  /// The first way in which the search's optional hooks break their contracts here, if any.
  virtual std::optional<std::string> search_hook_fault(const State& state) const = 0;
};

/// Throws InputError: best play from a position and from its image has turned out to differ.
[[noreturn]] void refuse_symmetry(const AnyGame& game, const State& state, const State& image);

}  // namespace solve
