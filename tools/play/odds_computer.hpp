#pragma once

#include "solver/analysis/players/chance_opponent.hpp"
#include "tools/odds/odds_study.hpp"
#include "tools/play/computer.hpp"

namespace solve::tools {

/// For the player to move, in a solved game.
struct ChoiceOdds {
  /// In the order of play_choices.
  std::vector<odds::Interval> odds;
  std::size_t best = 0;
};

ChoiceOdds choice_odds(const odds::PositionOdds& position, const PlayState& state);

/// Plays a game with chance, or judges a game for one: by its odds if it can be solved, and else
/// by the guesses of a strong player.
class OddsComputer final : public Computer {
 public:
  /// Without a time limit, the solve gets longer than other answers. The question must outlive it.
  OddsComputer(const OddsQuestion& question, bool has_time_limit,
               std::function<Budget()> fresh_budget)
      : question_(question),
        has_time_limit_(has_time_limit),
        fresh_budget_(std::move(fresh_budget)) {}

  bool has_table() override;
  Reply reply(const Player& player, const History& history, Random& random) override;
  Hints hints(const History& history) override;
  void review(Record& record) override;

 private:
  const odds::ChanceGame& game() const { return *question_.game; }
  std::vector<PlayChoice> choices(const PlayState& state) const;
  /// Nothing if the game is not solved.
  std::optional<ChoiceOdds> proved_odds(const PlayState& state);
  /// For a game for two.
  ChanceOpponent::Guess guess(const Player& player, const PlayState& state, Random& random);

  const OddsQuestion& question_;
  bool has_time_limit_;
  std::function<Budget()> fresh_budget_;
  bool has_tried_to_solve_ = false;
  /// Only a complete one is kept.
  std::unique_ptr<odds::OddsSolver> solver_;
  std::optional<ChanceOpponent> opponent_;
};

}  // namespace solve::tools
