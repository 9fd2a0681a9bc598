// The code that is compiled for one game because its speed counts. It is reached through
// AnyGame::engines. Every method may be called from several threads at once.
#pragma once

#include <span>

#include "solver/model/any_game.hpp"
#include "solver/model/storage.hpp"

namespace solve {

class MarginOracle;
class Space;
struct Expansion;
struct RecordShape;

/// How tables store and count positions.
class GameKeys {
 public:
  virtual ~GameKeys() = default;

  /// For comparing only: it need not be a position.
  virtual State key(const State& state) const = 0;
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
};

/// A space or a search must not outlive the game that made it.
class GameEngines : public GameKeys {
 public:
  /// What a solve from `root` would need in that storage, where the game can say.
  virtual std::optional<SizeEstimate> estimate(Storage storage, const State& root) const = 0;
  /// Numbers the positions. Hashed storage discovers them from `roots`, and throws ResourceError
  /// past the budget's memory.
  virtual std::unique_ptr<Space> space(Storage storage, std::span<const State> roots,
                                       const Budget& budget) const = 0;
  /// An alpha-beta search within `memory` bytes.
  virtual std::unique_ptr<Oracle> searcher(std::uint64_t memory) const = 0;
  /// The same for margins, in a game that has them.
  virtual std::unique_ptr<MarginOracle> margin_searcher(std::uint64_t memory) const = 0;
  /// The first way in which the search's optional hooks break their contracts here, if any.
  virtual std::optional<std::string> search_hook_fault(const State& state) const = 0;

  /// Appends each successor's least image, packed as the words of a State that the game uses.
  virtual void successor_classes(const State& state, std::vector<std::uint64_t>& out) const = 0;
  /// Adds to `counts[n]` the move sequences of length n + 1.
  virtual void perft(const State& state, std::span<std::uint64_t> counts,
                     const Budget& budget) const = 0;
};

}  // namespace solve
