// What a game must provide, and what it may. Games have two players, and no chance or hidden
// information. `selftest` checks every contract stated here.
//
// The dense ranking's hooks are in retrograde/dense/ranking.hpp, and the search's in
// search/hooks.hpp. The hook for draws by endless play is in model/shelter.hpp.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "solver/error.hpp"
#include "solver/outcome.hpp"
#include "solver/picture.hpp"
#include "solver/rules.hpp"

namespace solve {

inline constexpr std::size_t max_position_bytes = 64;
inline constexpr std::size_t max_move_bytes = 16;

/// A value that is its bytes, with no padding, so that it can be hashed, compared and stored.
template <class T>
concept Packed = std::is_trivially_copyable_v<T> && std::has_unique_object_representations_v<T>;

template <Packed T>
bool same_bytes(const T& a, const T& b) {
  return std::memcmp(&a, &b, sizeof(T)) == 0;
}

/// The rules of play, which are all that the engines need. A game defined at run time has only
/// these.
template <class G>
concept Playable = Packed<typename G::Position> && Packed<typename G::Move> &&
                   (sizeof(typename G::Position) <= max_position_bytes) &&
                   (sizeof(typename G::Move) <= max_move_bytes) &&
                   requires(const G& game, const typename G::Position& position,
                            typename G::Move move, void (*visit)(typename G::Move),
                            std::string_view text) {
  { game.start() } -> std::same_as<typename G::Position>;
  // The value for the player to move, once the game is over.
  { game.result(position) } -> std::same_as<std::optional<Value>>;
  // Calls visit(move) for each legal move. The game is not over, and there is at least one.
  game.moves(position, visit);
  { game.play(position, move) } -> std::same_as<typename G::Position>;
  { game.format(position) } -> std::same_as<std::string>;
  // Throws InputError, naming the cause.
  { game.parse(text) } -> std::same_as<typename G::Position>;
  // Distinct among a position's moves, whatever the letter case, and without spaces.
  { game.move_name(position, move) } -> std::same_as<std::string>;
};

/// The required core of a C++ game. The constructor throws InputError for options that conflict.
template <class G>
concept Game = Playable<G> && std::constructible_from<G, const Rules&> && requires {
  { G::info() } -> std::same_as<GameInfo>;
};

template <class G>
using PositionOf = typename G::Position;

/// Whether the player who makes this move also makes the next. Without this hook, turns alternate.
/// The result of the position after such a move is for that same player.
template <class G>
concept HasExtraTurns = requires(const G& game, const PositionOf<G>& position,
                                 typename G::Move move) {
  { game.moves_again(position, move) } -> std::same_as<bool>;
};

/// In a finished game, the score of the player to move less the other's. It is positive exactly
/// for a win, and negative exactly for a loss. Finished positions with equal keys have equal
/// margins.
template <class G>
concept HasMargin = requires(const G& game, const PositionOf<G>& position) {
  { game.margin(position) } -> std::same_as<int>;
};

/// Symmetries of the board, as users see them. They form a group, and number 0 is the identity.
template <class G>
concept HasSymmetry = requires(const G& game, const PositionOf<G>& position, int symmetry) {
  { game.symmetry_count() } -> std::same_as<int>;
  { game.transform(position, symmetry) } -> std::same_as<PositionOf<G>>;
};

/// A storage key. Symmetric positions have equal keys; positions with equal keys have equal
/// results and equal sets of successor keys. Without this hook, the key is the least image.
template <class G>
concept HasKey = requires(const G& game, const PositionOf<G>& position) {
  { game.key(position) } -> Packed;
};

/// Each key is itself one of the positions that it stands for, so no other need be stored beside
/// it.
template <class G>
concept KeysArePositions = !HasKey<G> || requires {
  requires G::keys_are_positions;
};

/// For a key whose size is known only at run time: all its bits from this one on are zero.
template <class G>
concept DeclaresKeyBits = requires(const G& game) {
  { game.key_bits() } -> std::same_as<int>;
};

/// For symmetries that are not taken on trust. The hook throws InputError unless they hold at the
/// position. A full solve calls `expand_to_keys` (retrograde/hashed/records.hpp), which must check
/// them too. Alpha-beta checks no symmetry, and so uses `search_key`, which relies on none.
template <class G>
concept ChecksSymmetries = requires(const G& game, const PositionOf<G>& position) {
  game.check_symmetries(position);
  { game.search_key(position) } -> Packed;
};

/// How many real positions share this one's key. Counts need it when a key does more than symmetry.
template <class G>
concept HasKeyWeight = requires(const G& game, const PositionOf<G>& position) {
  { game.key_weight(position) } -> std::same_as<std::uint64_t>;
};

struct ShapeWords {
  /// What is counted, in the singular.
  std::string counted;
  /// Sentences that define it.
  std::string explanation;
};

/// Equal for positions that a player would call the same idea. Without it, each class is one.
template <class G>
concept HasIdeas = requires(const G& game, const PositionOf<G>& position) {
  { game.idea(position) } -> Packed;
};

/// For a game whose ideas are a shape and a count, such as a number of loose pieces. A sheet then
/// draws each shape once, with the counts that matter. The shape is the same for all images.
template <class G>
concept HasShapes = requires(const G& game, const PositionOf<G>& position) {
  { game.shape(position) } -> std::same_as<std::pair<PositionOf<G>, int>>;
  { game.shape_words() } -> std::same_as<ShapeWords>;
};

/// A number that no move lowers, equal for equal keys. Hashed storage makes one tier of each.
template <class G>
concept HasStages = requires(const G& game, const PositionOf<G>& position) {
  { game.stage(position) } -> std::same_as<int>;
};

/// False promises that no position can repeat. Without this hook, the engines find it out.
template <class G>
concept DeclaresLoops = requires(const G& game) {
  { game.can_loop() } -> std::same_as<bool>;
};

/// Roughly how many keys can be reached from a position, to choose an engine and refuse early.
template <class G>
concept EstimatesSize = requires(const G& game, const PositionOf<G>& position) {
  { game.estimated_keys(position) } -> std::same_as<double>;
};

/// How many classes up to symmetry the counted positions form, where that is cheap to say.
template <class G>
concept CountsClasses = requires(const G& game, std::uint64_t positions) {
  { game.class_count(positions) } -> std::same_as<std::optional<std::uint64_t>>;
};

/// Calls Rules::imply for the options that a position's text shows, such as the board's size.
template <class G>
concept InfersRules = requires(std::string_view text, Rules& rules) {
  G::infer_rules(text, rules);
};

/// Rewrites a typed move (already in lower case, without spaces) the way move_name spells it.
template <class G>
concept RespellsMoves = requires(const G& game, std::string_view text) {
  { game.respell_move(text) } -> std::same_as<std::string>;
};

/// The board as lines of text, with its cells' names.
template <class G>
concept Draws = requires(const G& game, const PositionOf<G>& position) {
  { game.draw(position) } -> std::same_as<std::string>;
};

/// The board as shapes, for `draw`, sheets and reports. Without it, they show the text of `draw`.
template <class G>
concept HasPicture = requires(const G& game, const PositionOf<G>& position) {
  { game.picture(position) } -> std::same_as<Picture>;
};

/// The name of the player to move, such as "White".
template <class G>
concept NamesMover = requires(const G& game, const PositionOf<G>& position) {
  { game.mover_name(position) } -> std::same_as<std::string>;
};

/// Why a finished game ended, in a few words, such as "fourth token".
template <class G>
concept NamesEndings = requires(const G& game, const PositionOf<G>& position) {
  { game.ending(position) } -> std::same_as<std::string>;
};

/// A guess from -1000 to 1000 at how well the player to move stands. Only playtests use it.
template <class G>
concept GuessesLead = requires(const G& game, const PositionOf<G>& position) {
  { game.lead(position) } -> std::same_as<int>;
};

/// Table files in hashed storage hold keys as their bytes. A game that changes those bytes
/// or its stages declares a higher `position_version`, so that old files are not misread.
template <Playable G>
constexpr int position_version() {
  if constexpr (requires { G::position_version; }) return G::position_version;
  return 1;
}

template <Playable G>
Turn turn_after(const G& game, const PositionOf<G>& position, typename G::Move move) {
  if constexpr (HasExtraTurns<G>) {
    if (game.moves_again(position, move)) return Turn::stays;
  }
  return Turn::passes;
}

/// Calls visit(move, next, turn) for each legal move of an unfinished game. A game that is quicker
/// at making all its moves at once gives that as `successors(position, visit)`.
template <Playable G, class Visit>
void for_each_successor(const G& game, const PositionOf<G>& position, Visit&& visit) {
  if constexpr (requires { game.successors(position, visit); }) {
    game.successors(position, visit);
  } else {
    game.moves(position, [&](typename G::Move move) {
      visit(move, game.play(position, move), turn_after(game, position, move));
    });
  }
}

template <Playable G>
int symmetry_count(const G& game) {
  if constexpr (HasSymmetry<G>) return game.symmetry_count();
  return 1;
}

template <Playable G>
PositionOf<G> transformed(const G& game, const PositionOf<G>& position, int symmetry) {
  if constexpr (HasSymmetry<G>) return game.transform(position, symmetry);
  return position;
}

/// One position that stands for a whole class. A game with a quicker way to pick one gives it as
/// `least_image(position)`.
template <Playable G>
PositionOf<G> least_image(const G& game, const PositionOf<G>& position) {
  if constexpr (requires {
                  { game.least_image(position) } -> std::same_as<PositionOf<G>>;
                }) {
    return game.least_image(position);
  } else {
    PositionOf<G> least = position;
    for (int symmetry = 1; symmetry < symmetry_count(game); ++symmetry) {
      const PositionOf<G> image = transformed(game, position, symmetry);
      if constexpr (std::is_integral_v<PositionOf<G>>) {
        least = std::min(least, image);
      } else if (std::memcmp(&image, &least, sizeof image) < 0) {
        least = image;
      }
    }
    return least;
  }
}

/// How many distinct images a position has, itself included.
template <Playable G>
int class_size(const G& game, const PositionOf<G>& position) {
  int fixing = 1;
  for (int symmetry = 1; symmetry < symmetry_count(game); ++symmetry) {
    if (same_bytes(transformed(game, position, symmetry), position)) ++fixing;
  }
  return symmetry_count(game) / fixing;
}

template <Playable G>
auto key_of(const G& game, const PositionOf<G>& position) {
  if constexpr (HasKey<G>) {
    return game.key(position);
  } else {
    return least_image(game, position);
  }
}

template <Playable G>
using KeyOf = decltype(key_of(std::declval<const G&>(), std::declval<const PositionOf<G>&>()));

template <Playable G>
bool can_loop(const G& game) {
  if constexpr (DeclaresLoops<G>) return game.can_loop();
  return true;
}

}  // namespace solve
