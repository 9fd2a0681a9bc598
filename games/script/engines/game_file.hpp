// A game that is defined by a file of Lua. docs/game-files.md is the manual for its authors.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/script/compilation.hpp"
#include "games/script/engines/chance_file.hpp"
#include "games/script/source.hpp"

namespace solve {
class AnyGame;
struct Budget;
}  // namespace solve

namespace solve::script {

class Script;

struct Profile {
  struct Line {
    int number;
    std::string text;
    std::uint64_t samples;
  };

  /// Empty if compiled code answered nearly all positions.
  std::string why_interpreted;
  std::uint64_t positions = 0;
  double seconds = 0;
  /// Most samples first. There are a hundred samples a second.
  std::vector<Line> lines{};
};

/// Each method throws FaultyFile for a mistake in the file.
class GameFile {
 public:
  /// Runs the file with its default options.
  explicit GameFile(Source source);

  const GameInfo& info() const { return info_; }
  /// Refuses an option that has one of these names.
  void require_other_options_than(const std::vector<std::string>& flags) const;

  /// Whether it has chance, or is for one player. It is then made only by `make_with_chance`.
  bool needs_odds() const { return needs_odds_; }
  /// Whether its set-up is shuffled: see Deals.
  bool has_deals() const { return has_deals_; }
  std::unique_ptr<AnyGame> make(const Rules& rules) const;
  std::unique_ptr<odds::ChanceGame> make_with_chance(const Rules& rules) const;

  /// Compiles the hooks at once, and plays random games on this thread until it has played so many
  /// or the time is up. In RulesMode::audited, it throws std::logic_error for a difference.
  Profile profile(const Rules& rules, RulesMode mode, int games, double seconds,
                  const Budget& whole_budget) const;

 private:
  /// Refuses what must not depend on the options, and does.
  void require_same_kind(const Script& script) const;
  std::unique_ptr<AnyGame> game_of(std::unique_ptr<Script> script) const;

  Source source_;
  GameInfo info_;
  std::vector<int> option_lines_;
  bool needs_odds_ = false;
  bool has_deals_ = false;
};

}  // namespace solve::script
