// The computer's part in a game that people play: its moves, its hints and its review.
#pragma once

#include "solver/analysis/players/perfect_player.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/play/record.hpp"

namespace solve::tools {

// NOLINTNEXTLINE(bugprone-exception-escape): it sees a throw that an empty Json never reaches
struct Hints {
  /// What is proved of each choice, best first, as `analyze` gives it.
  Json moves = Json::array();
  /// The same in words, under their headings.
  std::vector<Row> rows{};
  /// Where no choice is proved best.
  std::optional<PerfectPlayer::Guess> guess{};
};

/// For one thread. Nothing is solved until it is needed. A history starts at the game's root.
class Computer {
 public:
  struct Reply {
    std::string choice;
    /// A perfect player could not prove that it is best.
    bool is_guess = false;
  };

  virtual ~Computer() = default;

  /// Solves the game in full, if that is worthwhile and has not been tried.
  virtual bool has_table() = 0;
  /// These two are for a game that is not over.
  virtual Reply reply(const Player& player, const History& history, Random& random) = 0;
  virtual Hints hints(const History& history) = 0;
  /// Fills in what the record of a finished game has.
  virtual void review(Record& record) = 0;
};

}  // namespace solve::tools
