#pragma once

#include <map>

#include "solver/analysis/players/players.hpp"
#include "solver/analysis/strong/strong_player.hpp"
#include "solver/api/solver.hpp"

namespace solve {

/// Plays and judges one game as it goes: from a table where a full solve is worthwhile, and
/// otherwise by timed searches. Nothing is solved until it is needed.
///
/// A search carries its proofs from move to move. Once a side is proved to win or to hold, that
/// stays known for as long as it plays the moves given here, and a win comes nearer with each.
class PerfectPlayer {
 public:
  /// `fresh_budget` gives the time for one answer, counted from the call.
  PerfectPlayer(Solver& solver, const State& root, std::optional<int> depth,
                std::function<Budget()> fresh_budget)
      : solver_(solver), root_(root), depth_(depth), fresh_budget_(std::move(fresh_budget)) {}

  bool has_table() { return lease().table != nullptr; }
  /// False once a search has stopped short, after which the game may depend on the clock.
  bool proved_all() const { return proved_all_; }
  /// The time for one answer, from now.
  Budget thinking_budget();

  Verdict verdict(const State& state, const Budget& budget);
  /// Every move, best first. Where a win or a draw is proved, so is a move that keeps it.
  std::vector<ScoredMove> hint(const State& state);

  struct Guess {
    std::string move;
    /// What the strong player expects of it: 1 for a win, and a half for a draw.
    double points;
  };
  /// Where `hint` has proved no move best: the strong player's choice among those that may be.
  std::optional<Guess> guess(const State& state, const std::vector<ScoredMove>& hinted);

  struct Choice {
    NamedMove move;
    /// A perfect player could not prove that the move keeps the value.
    bool is_guess = false;
  };
  /// Other kinds of player are passed on to Player::choose_within.
  Choice choose(const Player& player, const State& state, Random& random);
  /// Call it for each move that is played, by either side.
  void follow(const State& from, const NamedMove& move);

 private:
  /// Proved limits on an outcome, for the player to move.
  struct Bounds {
    Outcome least{};
    Outcome most = Outcome::win(0);
  };

  const AnyGame& game() const { return solver_.game(); }
  /// Taken on first use, for the root, so that it serves every position of the game.
  const Lease& lease();
  Budget proving_budget();
  std::vector<ScoredMove> scored_moves(const State& state, const Budget& budget);
  /// By a table, or by a search for the margin if that ends in time.
  std::optional<std::size_t> best_move(const State& state, std::span<const Successor> moves,
                                       Random& random);
  /// Without a table: a move that keeps a win or a draw, if the search can prove either.
  std::optional<NamedMove> proved_move(const State& state, Random& random, const Budget& whole);

  /// With as much of its training as half the budget allows. That goes on at the next call.
  Player trained(Player player, const Budget& budget);
  /// `allowed` is as for StrongPlayer::choose. Nothing if the budget allows no training at all.
  std::optional<StrongChoice> strong_choice(const State& state,
                                            std::span<const std::size_t> allowed, Random& random,
                                            const Budget& budget);

  void learn(const State& state, const Verdict& verdict);
  void narrow(const State& state, Bounds bounds);
  /// `worth` is for the player who makes the move.
  void narrow_after(const NamedMove& move, Bounds worth);

  Solver& solver_;
  State root_;
  std::optional<int> depth_;
  std::function<Budget()> fresh_budget_;
  std::optional<Lease> lease_;
  std::map<State, Bounds> known_;
  /// By effort.
  std::map<int, Trainer> trainers_;
  bool has_guessed_ = false;
  bool has_searched_ = false;
  bool proved_all_ = true;
};

}  // namespace solve
