// One version of a game under one choice of its options, as the page of `serve` sees it.
#pragma once

#include <memory>
#include <mutex>

#include "tools/cli/game_entry.hpp"
#include "tools/format/json.hpp"
#include "tools/pictures/gallery.hpp"
#include "tools/play/playable.hpp"

namespace solve::tools {

/// Threads may share it.
class ServedGame {
 public:
  /// Throws InputError for a mistake in a game file.
  ServedGame(GameEntry entry, const Rules& rules, const Arguments& arguments, const Budget& budget);

  const Playable& game() const { return *game_; }

  /// The steps from the root, as far as they are legal.
  History history(const std::vector<std::string>& names);
  /// The same with a picture of each step, and all that the page says about the game.
  Json line_json(const std::vector<std::string>& names);

 private:
  /// Makes the kept line this one. Most questions differ from the last by one move.
  void follow(const std::vector<std::string>& names);

  GameEntry entry_;
  std::unique_ptr<Playable> game_;
  Json about_;

  std::mutex mutex_;
  History history_;
  /// One more than the history has.
  std::vector<Json> steps_;
  Gallery gallery_;
};

}  // namespace solve::tools
