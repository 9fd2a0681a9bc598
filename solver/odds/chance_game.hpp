// The rules of a game with chance, or of a game for one. Such a game is no AnyGame, so no engine
// for two players without chance can be asked about it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/model/any_game.hpp"

namespace solve::odds {

/// Two players always play to win.
enum class Goal : std::uint8_t { win, highest_score, lowest_score, fewest_turns };

/// What results and claim files call the odds of such a game.
constexpr const char* key_of(Goal goal) {
  if (goal == Goal::win) return "chance";
  return goal == Goal::fewest_turns ? "expected_turns" : "expected_score";
}

/// For the player to move.
struct GameEnd {
  Value result = Value::draw;
  int score = 0;
};

/// One way from a position to the next. The mover makes a *choice*, chance picks one of its
/// *outcomes*, and the mover makes one of that outcome's moves. A choice with no throw has one
/// outcome, with one move. Nothing between two positions is stored.
///
///   choice    hold | roll
///   outcome   .    | 1    | 2     | ...
///   move      hold | lose | a1 b1 | ...     one branch for each move, in this order
struct Branch {
  State next;
  Turn turn = Turn::passes;
  /// In place of `next`, where the outcome leaves no move and so ends the game.
  std::optional<GameEnd> end{};
  /// The outcome's weight on its first branch, and 0 on its others.
  std::uint32_t weight = 0;
  bool starts_choice = false;
  /// Whether its choice is a throw, even one with a single outcome.
  bool is_thrown = false;
};

/// Branches as the odds engine stores them, with only the key of each next position.
struct KeyedBranches {
  struct Step {
    /// As in Branch.
    std::optional<GameEnd> end{};
    std::uint32_t weight = 0;
    Turn turn = Turn::passes;
    bool starts_choice = false;
    bool is_thrown = false;
  };

  void clear() {
    steps.clear();
    keys.clear();
  }

  std::vector<Step> steps;
  /// GameTraits::key_words for each step that has no `end`.
  std::vector<std::uint64_t> keys;
};

struct BranchName {
  /// Empty for a throw that is the position's only choice, and has no name.
  std::string choice;
  /// Empty if nothing is thrown.
  std::string outcome;
  /// Empty if nothing is thrown, or if the outcome ends the game.
  std::string move;
};

/// A number that a player can read off a position, such as a counter, or how many pieces of a kind
/// are on the board. It is a sum over some slots of the position's bits.
struct Feature {
  int in(const State& shown) const {
    int sum = 0;
    for (const int offset : offsets) {
      const auto own =
          static_cast<int>(shown.words[offset / 64] >> offset % 64 & ((1U << width) - 1));
      sum += code ? static_cast<int>(own == *code) : least + own;
    }
    return sum;
  }

  std::string name;
  std::vector<int> offsets{};
  int width = 0;
  /// The value of a slot that holds 0.
  int least = 0;
  /// If set, a slot counts 1 if it holds this, and otherwise 0.
  std::optional<int> code{};
  /// Whether it says yes or no, as "x on d2" does.
  bool is_flag = false;
};

/// What does not change in play.
struct GameTraits {
  GameIdentity identity;
  Goal goal = Goal::win;
  bool is_for_one = false;
  bool has_chance = false;
  /// The bits that a key may have.
  State key_mask{};
  std::size_t key_words = 1;

  /// It is solved for the fewest turns, which gives its shortest solution.
  bool is_puzzle() const { return goal == Goal::fewest_turns && !has_chance; }
};

/// Every method may be called from several threads at once, and throws InputError for a mistake
/// in the rules.
class ChanceGame {
 public:
  virtual ~ChanceGame() = default;

  virtual const GameInfo& info() const = 0;
  virtual const Rules& rules() const = 0;
  virtual const GameTraits& traits() const = 0;

  virtual State start() const = 0;
  /// Replaces `branches`. A finished game has none, and gives its end.
  virtual std::optional<GameEnd> expand(const State& state,
                                        std::vector<Branch>& branches) const = 0;
  /// The position that stands for this one, and for all that have its odds by symmetry.
  virtual State key(State state) const {
    for (std::size_t i = 0; i < state.words.size(); ++i)
      state.words[i] &= traits().key_mask.words[i];
    return state;
  }
  /// As `expand` and then `key`, but it appends. A file's symmetry is only a claim: if asked to,
  /// this checks it at the position.
  virtual std::optional<GameEnd> expand_to_keys(const State& state, bool /*checks_symmetry*/,
                                                KeyedBranches& out) const {
    std::vector<Branch> branches;
    const std::optional<GameEnd> end = expand(state, branches);
    for (const Branch& branch : branches) {
      out.steps.push_back(
          {branch.end, branch.weight, branch.turn, branch.starts_choice, branch.is_thrown});
      if (branch.end) continue;
      const State next = key(branch.next);
      out.keys.insert(out.keys.end(), next.words.begin(), next.words.begin() + traits().key_words);
    }
    return end;
  }
  /// One for each branch.
  virtual std::vector<BranchName> names(const State& state) const = 0;

  /// For rules of thumb, the broadest first. They are read off `as_shown(state)`.
  virtual std::vector<Feature> features() const { return {}; }
  /// The position as users see it, where it is kept as its mover does.
  virtual State as_shown(const State& state) const { return state; }

  /// As in GameNotation.
  virtual std::string format(const State& state) const = 0;
  virtual State parse(std::string_view text) const = 0;
  virtual std::string respell_move(std::string_view text) const = 0;
  virtual std::string draw(const State& state) const = 0;
  virtual std::string mover_name(const State& state) const = 0;
  virtual std::string ending(const State& state) const = 0;
  virtual Picture picture(const State& state) const = 0;
};

}  // namespace solve::odds
