// A game that is defined by a file of Lua. docs/game-files.md is the manual for its authors.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/script/description.hpp"
#include "games/script/source.hpp"

namespace solve {
class AnyGame;
}

namespace solve::script {

/// Each method throws FaultyFile for a mistake in the file.
class GameFile {
 public:
  /// Runs the file with its default options.
  explicit GameFile(Source source);

  const GameInfo& info() const { return info_; }
  /// Refuses an option that has one of these names.
  void require_other_options_than(const std::vector<std::string>& flags) const;

  std::unique_ptr<AnyGame> make(const Rules& rules) const;

 private:
  Source source_;
  GameInfo info_;
  std::vector<int> option_lines_;
};

}  // namespace solve::script
