#pragma once

#include "tools/cli/study.hpp"
#include "tools/play/playable.hpp"

namespace solve::tools {

inline PlayStep step_of(const NamedMove& move) { return {move.name, {move.next}, move.turn}; }

/// For two, without chance. Each choice is one move.
class TwoPlayerGame final : public PlayableOf<AnyGame> {
 public:
  TwoPlayerGame(const GameEntry& entry, const Rules& rules, const Arguments& arguments,
                const Budget& budget)
      : arguments_(arguments), study_(entry, rules, arguments, budget) {}

  const AnyGame& game() const override { return study_.game(); }
  const odds::GameTraits* traits() const override { return nullptr; }
  State root() const override { return study_.root(); }
  std::array<std::string, 2> side_names() const override;
  std::optional<PlayEnd> end(const PlayState& state) const override;
  std::vector<PlayChoice> choices(const PlayState& state) const override;
  std::string typed_choice(const PlayState& state, std::string_view typed) const override;
  std::vector<PlayStep> typed_steps(const State& from, std::string_view typed) const override;
  std::unique_ptr<Computer> new_computer(std::function<Budget()> fresh_budget) const override;

 private:
  Arguments arguments_;
  /// Only for the game and the root. Each computer has a solver of its own.
  Study study_;
};

}  // namespace solve::tools
