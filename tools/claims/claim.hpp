// A designer's claims, as read from a file. docs/claims.md gives the format.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solver/model/state.hpp"
#include "tools/cli/game_entry.hpp"
#include "tools/input/variants.hpp"

namespace solve::tools {

class Node;

inline constexpr std::size_t most_claims = 1000;

/// A position of a game under complete rules.
struct ClaimTarget {
  const GameEntry* game = nullptr;
  Rules rules;
  /// The position, the moves, and any engine and playtest settings, as flags.
  Arguments arguments;
  /// If there is one, the claim is about this move, for the player who makes it.
  std::optional<std::string> move;
};

/// Its position, in a game with chance or for one. Throws InputError.
State odds_root(const odds::ChanceGame& game, const ClaimTarget& target);

struct Quantity {
  enum class Kind { value, distance, measure, estimate, odds, balance };

  Kind kind = Kind::value;
  std::string name;
  std::optional<double> slip{};
};

enum class Relation { equals, differs_from, at_least, at_most, above, below };

/// By Relation.
const std::vector<std::string>& relation_names();

struct Assertion {
  Quantity quantity;
  Relation relation = Relation::equals;
  /// A figure, with loss, draw and win as 0, 1 and 2 and a verdict on balance as its Favour, or the
  /// same quantity of another target.
  std::variant<double, ClaimTarget> other;
};

/// A claim under one combination of its `for_each` options.
struct Case {
  Variant variant;
  ClaimTarget target;
  std::vector<Assertion> assertions;
};

struct Claim {
  std::string id;
  std::string note;
  double tolerance = 0;
  std::vector<Case> cases;
};

/// The rules of a sweep's row, under which claims about its game are read.
struct ClaimSetting {
  const GameEntry& game;
  /// A claim's own rules override these, and the row's varied options override both.
  Rules rules;
  Variant varied;
};

/// Checks every name, rule, position and move before anything is solved. Throws InputError, with
/// the place.
std::vector<Claim> read_claims(const Node& file, const Catalog& catalog,
                               const ClaimSetting* setting = nullptr);

}  // namespace solve::tools
