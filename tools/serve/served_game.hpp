// One version of a game under one choice of its options, as the page of `serve` sees it.
#pragma once

#include <memory>
#include <optional>

#include "tools/cli/game_entry.hpp"
#include "tools/format/json.hpp"
#include "tools/pictures/gallery.hpp"
#include "tools/play/playable.hpp"

namespace solve::tools {

/// Any thread may use game(), and one at a time the rest.
class ServedGame {
 public:
  /// Throws InputError for a mistake in a game file.
  ServedGame(GameEntry entry, const Rules& rules, const Arguments& arguments, const Budget& budget);

  const Playable& game() const { return *game_; }

  /// The steps from the root. Throws InputError if one is not legal, or if they end the game.
  History unfinished_history(const std::vector<std::string>& names);
  /// The steps as far as they are legal, each with its picture, and all that the page says about
  /// the game.
  Json line_json(const std::vector<std::string>& names);

 private:
  /// Makes the kept line this one. Most questions differ from the last by one move.
  void follow(const std::vector<std::string>& names);
  const std::vector<PlayChoice>& choices();

  GameEntry entry_;
  std::unique_ptr<Playable> game_;
  Json about_;

  History history_;
  /// Where the history ends. Slow rules must not list them twice for one press.
  std::optional<std::vector<PlayChoice>> choices_;
  /// One more than the history has.
  std::vector<Json> steps_;
  Gallery gallery_;
};

}  // namespace solve::tools
