#pragma once

#include "tools/odds/odds_study.hpp"
#include "tools/play/playable.hpp"

namespace solve::tools {

/// With chance, or for one.
class OddsGame final : public PlayableOf<odds::ChanceGame> {
 public:
  OddsGame(const GameEntry& entry, const Rules& rules, const Arguments& arguments)
      : question_(entry, rules, arguments), has_time_limit_(arguments.has("time")) {}

  const odds::ChanceGame& game() const override { return *question_.game; }
  const odds::GameTraits* traits() const override { return &game().traits(); }
  State root() const override { return question_.root; }
  std::array<std::string, 2> side_names() const override;
  std::optional<PlayEnd> end(const PlayState& state) const override;
  std::vector<PlayChoice> choices(const PlayState& state) const override;
  std::string typed_choice(const PlayState& state, std::string_view typed) const override;
  std::vector<PlayStep> typed_steps(const State& from, std::string_view typed) const override;
  std::unique_ptr<Computer> new_computer(std::function<Budget()> fresh_budget) const override;

 private:
  OddsQuestion question_;
  bool has_time_limit_;
};

/// As OddsGame::choices, from all the choices of the state's position.
std::vector<PlayChoice> play_choices(const std::vector<odds::NamedChoice>& all,
                                     const PlayState& state);

}  // namespace solve::tools
