// A position's branches by their names, as people read and type them.
#pragma once

#include "solver/odds/bounds.hpp"

namespace solve::odds {

/// The odds in these three are for the player who chooses. Until the game is solved, they
/// are the widest.
struct NamedBranch : Branch {
  /// Of the move alone. Empty if the outcome ends the game.
  std::string name{};
  /// The choice, the outcome and the move, joined by ':'. It leaves out a throw that has no name,
  /// and a move that is the outcome's only one.
  std::string notation{};
  Interval odds{};
};

struct NamedOutcome {
  /// Empty if nothing is thrown.
  std::string name;
  std::uint32_t weight = 0;
  std::vector<NamedBranch> moves{};
  Interval odds{};
  /// The strategy's move.
  std::size_t best = 0;
};

struct NamedChoice {
  bool is_throw() const { return outcomes.front().moves.front().is_thrown; }
  /// Whether some outcome leaves more than one move.
  bool has_later_choice() const;
  std::uint64_t total_weight() const;

  std::string name;
  std::vector<NamedOutcome> outcomes{};
  Interval odds{};
};

/// Only the interpreter gives a game file's names, so leaving them out is far quicker.
enum class Names : std::uint8_t { given, left_out };

/// In the order of the rules. A finished game has none.
std::vector<NamedChoice> named_choices(const ChanceGame& game, const State& state,
                                       Names wanted = Names::given);

/// Whether a person means this move, or this choice, in any letter case.
bool is_typed_as(const ChanceGame& game, std::string_view name, std::string_view typed);

/// The branch with that notation, with or without a forced move. Throws InputError, listing the
/// legal ones.
const NamedBranch& typed_branch(const ChanceGame& game, const std::vector<NamedChoice>& choices,
                                std::string_view typed);

/// Where branches that are separated by spaces or commas lead. Throws InputError.
State play_branches(const ChanceGame& game, State state, std::string_view typed);

}  // namespace solve::odds
