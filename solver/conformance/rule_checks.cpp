// The checks that need no solve.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "solver/conformance/checks.hpp"
#include "solver/model/moves.hpp"
#include "solver/text.hpp"

namespace solve::conformance {
namespace {

std::vector<State> next_states(const AnyGame& game, const State& state) {
  std::vector<Successor> successors;
  game.successors(state, successors);
  std::vector<State> next;
  next.reserve(successors.size());
  for (const Successor& one : successors) next.push_back(one.next);
  return next;
}

std::set<State> next_keys(const AnyGame& game, const State& state) {
  std::set<State> keys;
  for (const State& next : next_states(game, state)) keys.insert(game.key(next));
  return keys;
}

}  // namespace

void notation_round_trips(Subject& subject) {
  const AnyGame& game = subject.game;
  for (const State& state : subject.positions) {
    State read;
    try {
      read = game.parse(game.format(state));
    } catch (const InputError& error) {
      subject.require(false, state, fmt::format("parse() refuses it: {}", error.what()));
    }
    subject.require(
        read == state, state,
        fmt::format("parse() gives other bytes, which format() writes as '{}'", game.format(read)));
  }
}

void moves_are_named(Subject& subject) {
  const AnyGame& game = subject.game;
  for (const State& state : subject.positions) {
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
  }
}

void symmetries_commute(Subject& subject) {
  const AnyGame& game = subject.game;
  if (game.symmetry_count() == 1) throw Skipped("the game declares no symmetry");
  for (const State& state : subject.positions) {
    subject.require(game.transform(state, 0) == state, state, "symmetry 0 is not the identity");
    for (int symmetry = 1; symmetry < game.symmetry_count(); ++symmetry) {
      const State image = game.transform(state, symmetry);
      const auto require = [&](bool holds, const char* fault) {
        if (holds) return;
        subject.require(
            false, state,
            fmt::format("symmetry {} gives '{}', {}", symmetry, game.format(image), fault));
      };
      std::vector<State> moved_then_turned = next_states(game, state);
      for (State& next : moved_then_turned) next = game.transform(next, symmetry);
      std::vector<State> turned_then_moved = next_states(game, image);
      std::ranges::sort(moved_then_turned);
      std::ranges::sort(turned_then_moved);
      require(game.result(image) == game.result(state), "which has another result");
      require(moved_then_turned == turned_then_moved, "whose moves are not the images of these");
      require(game.least_image(image) == game.least_image(state),
              "which has other images: the symmetries do not form a group");
      require(game.key(image) == game.key(state), "which has another key");
      require(game.idea(image) == game.idea(state), "which is another idea");
    }
  }
}

void keys_agree(Subject& subject) {
  constexpr int most_pairs = 4000;
  const AnyGame& game = subject.game;
  std::map<State, State> first_with_key;
  int pairs = 0;
  // Siblings often share a key, so the successors of each position are looked at too.
  for (const State& position : subject.positions) {
    std::vector<State> family = next_states(game, position);
    family.push_back(position);
    for (const State& state : family) {
      const State& twin = first_with_key.try_emplace(game.key(state), state).first->second;
      if (twin == state) continue;
      if (++pairs > most_pairs) return;
      const bool alike = game.result(twin) == game.result(state) &&
                         game.stage(twin) == game.stage(state) &&
                         next_keys(game, twin) == next_keys(game, state);
      if (alike) continue;
      subject.require(false, state,
                      fmt::format("'{}' has the same key, but another result, stage or set of "
                                  "successor keys",
                                  game.format(twin)));
    }
  }
}

void stages_and_loops(Subject& subject) {
  const AnyGame& game = subject.game;
  for (const State& state : subject.positions) {
    for (const State& next : next_states(game, state)) {
      subject.require(game.stage(next) >= game.stage(state), state, "a move lowers stage()");
    }
  }
  if (game.can_loop() != false) return;
  for (const std::vector<State>& line : subject.games) {
    std::set<State> keys;
    for (const State& state : line) {
      subject.require(keys.insert(game.key(state)).second, state,
                      "play came back here, though can_loop() is false");
    }
  }
}

void search_hooks_agree(Subject& subject) {
  for (const State& state : subject.positions) {
    const auto fault = subject.game.search_hook_fault(state);
    subject.require(!fault, state, fault.value_or(""));
  }
}

void leads_are_in_range(Subject& subject) {
  for (const State& state : subject.positions) {
    if (subject.game.result(state)) continue;
    const int lead = subject.game.lead(state);
    subject.require(lead >= -1000 && lead <= 1000, state, "lead() is not between -1000 and 1000");
  }
}

}  // namespace solve::conformance
