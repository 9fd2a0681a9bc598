// The checks that need no solve.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "solver/conformance/checks.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/moves.hpp"
#include "solver/text.hpp"

namespace solve::conformance {
namespace {

/// Where a move leads, and who moves there.
using Step = std::pair<State, Turn>;

std::vector<Step> steps_from(const AnyGame& game, const State& state) {
  std::vector<Successor> successors;
  game.successors(state, successors);
  std::vector<Step> steps;
  steps.reserve(successors.size());
  for (const Successor& one : successors) steps.emplace_back(one.next, one.turn);
  return steps;
}

std::set<Step> keyed_steps(const AnyGame& game, const State& state) {
  std::set<Step> keys;
  for (const auto& [next, turn] : steps_from(game, state))
    keys.emplace(game.engines().key(next), turn);
  return keys;
}

}  // namespace

void play_goes_on(Subject& subject) {
  subject.each_position([&](const State& state) {
    subject.require(subject.game.result(state) || !steps_from(subject.game, state).empty(), state,
                    "result() says that play goes on, but moves() gives no move");
  });
}

void notation_round_trips(Subject& subject) {
  const AnyGame& game = subject.game;
  subject.each_position([&](const State& state) {
    State read;
    try {
      read = game.parse(game.format(state));
    } catch (const InputError& error) {
      subject.require(false, state, fmt::format("parse() refuses it: {}", error.what()));
    }
    subject.require(
        read == state, state,
        fmt::format("parse() gives other bytes, which format() writes as '{}'", game.format(read)));
  });
}

void moves_are_named(Subject& subject) {
  const AnyGame& game = subject.game;
  subject.each_position([&](const State& state) {
    std::set<std::string> names;
    for (const NamedMove& move : named_moves(game, state)) {
      const std::string name = lower_case(move.name);
      const auto require = [&](bool holds, const char* fault) {
        if (!holds)
          subject.require(false, state, fmt::format("the move '{}' {}", move.name, fault));
      };
      require(!name.empty() && name.find_first_of(" \t\n,") == std::string::npos,
              "needs a name with no space or comma");
      require(names.insert(name).second, "comes twice, or shares its name with another");
      require(lower_case(game.respell_move(name)) == name, "is changed by respell_move()");
    }
  });
}

void symmetries_commute(Subject& subject) {
  const AnyGame& game = subject.game;
  if (game.symmetry_count() == 1) throw Skipped("the game declares no symmetry");
  subject.each_position([&](const State& state) {
    subject.require(game.transform(state, 0) == state, state, "symmetry 0 is not the identity");
    for (int symmetry = 1; symmetry < game.symmetry_count(); ++symmetry) {
      const State image = game.transform(state, symmetry);
      const auto require = [&](bool holds, const char* fault) {
        if (holds) return;
        subject.require(
            false, state,
            fmt::format("symmetry {} gives '{}', {}", symmetry, game.format(image), fault));
      };
      std::vector<Step> moved_then_turned = steps_from(game, state);
      for (Step& step : moved_then_turned) step.first = game.transform(step.first, symmetry);
      std::vector<Step> turned_then_moved = steps_from(game, image);
      std::ranges::sort(moved_then_turned);
      std::ranges::sort(turned_then_moved);
      require(game.result(image) == game.result(state), "which has another result");
      require(moved_then_turned == turned_then_moved,
              "whose moves are not the images of these, or give other extra turns");
      require(!game.has_margin() || !game.result(state) || game.margin(image) == game.margin(state),
              "which has another margin");
      require(game.least_image(image) == game.least_image(state),
              "which has other images: the symmetries do not form a group");
      require(game.engines().key(image) == game.engines().key(state), "which has another key");
      require(game.idea(image) == game.idea(state), "which is another idea");
    }
  });
}

void keys_agree(Subject& subject) {
  constexpr int most_pairs = 4000;
  constexpr std::uint64_t bytes_a_key = 3 * sizeof(State);
  const std::uint64_t most_keys =
      std::min<std::uint64_t>(subject.budget.memory / bytes_a_key, 500'000);
  const AnyGame& game = subject.game;
  std::map<State, State> first_with_key;
  int pairs = 0;
  // Siblings often share a key, so the successors of each position are looked at too.
  subject.each_position([&](const State& position) {
    if (pairs > most_pairs) return;
    if (first_with_key.size() > most_keys) first_with_key.clear();
    std::vector<State> family = {position};
    for (const Step& step : steps_from(game, position)) family.push_back(step.first);
    for (const State& state : family) {
      const State& twin =
          first_with_key.try_emplace(game.engines().key(state), state).first->second;
      if (twin == state) continue;
      if (++pairs > most_pairs) return;
      const bool alike =
          game.result(twin) == game.result(state) &&
          (!game.has_margin() || !game.result(state) || game.margin(twin) == game.margin(state)) &&
          game.engines().stage(twin) == game.engines().stage(state) &&
          keyed_steps(game, twin) == keyed_steps(game, state);
      if (alike) continue;
      subject.require(
          false, state,
          fmt::format("'{}' has the same key, but another result, margin, stage or set of "
                      "successor keys and turns",
                      game.format(twin)));
    }
  });
}

void stages_and_loops(Subject& subject) {
  const AnyGame& game = subject.game;
  subject.each_position([&](const State& state) {
    for (const Step& step : steps_from(game, state)) {
      subject.require(game.engines().stage(step.first) >= game.engines().stage(state), state,
                      "a move lowers stage()");
    }
  });
  if (game.can_loop() != false) return;
  for (int number = 0; number < subject.settings.games; ++number) {
    std::set<State> keys;
    for (const State& state : subject.random_game(number)) {
      subject.require(keys.insert(game.engines().key(state)).second, state,
                      "play came back here, though can_loop() is false");
    }
  }
}

void turns_agree(Subject& subject) {
  const AnyGame& game = subject.game;
  subject.each_position([&](const State& state) {
    const std::string mover = game.mover_name(state);
    for (const NamedMove& move : named_moves(game, state)) {
      const bool again = move.turn == Turn::stays;
      const auto fail = [&](const std::string& fault) {
        subject.require(false, state, fmt::format("the move '{}' {}", move.name, fault));
      };
      if (again && !game.has_extra_turns()) fail("gives an extra turn, in a game that has none");
      if (mover.empty()) continue;
      const std::string next_mover = game.mover_name(move.next);
      if (again == (next_mover == mover)) continue;
      fail(fmt::format("is {}'s, and moves_again() is {}, but then {} is to move", mover, again,
                       next_mover));
    }
  });
}

void margins_agree(Subject& subject) {
  const AnyGame& game = subject.game;
  subject.each_position([&](const State& state) {
    for (const Step& step : steps_from(game, state)) {
      const std::optional<Value> result = game.result(step.first);
      if (!result) continue;
      const int margin = game.margin(step.first);
      const Value by_margin = margin > 0 ? Value::win : margin < 0 ? Value::loss : Value::draw;
      subject.require(by_margin == *result, step.first,
                      fmt::format("result() is a {} for the player to move, but margin() is {}",
                                  name_of(*result), margin));
    }
  });
}

void search_hooks_agree(Subject& subject) {
  subject.each_position([&](const State& state) {
    const auto fault = subject.game.engines().search_hook_fault(state);
    subject.require(!fault, state, fault.value_or(""));
  });
}

void leads_are_in_range(Subject& subject) {
  subject.each_position([&](const State& state) {
    if (subject.game.result(state)) return;
    const int lead = subject.game.lead(state);
    subject.require(lead >= -1000 && lead <= 1000, state, "lead() is not between -1000 and 1000");
  });
}

}  // namespace solve::conformance
