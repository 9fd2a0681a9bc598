// A game that is played or stepped through on a page, as types.d.ts describes it.
#pragma once

#include "tools/pictures/gallery.hpp"
#include "tools/play/playable.hpp"

namespace solve::tools {

/// Sets `about`, `sides` and `at_start`: all that the page says of the game.
void put_game(Json& result, const Playable& game);

/// What the page knows of a step, apart from where it leads.
Json step_json(const PlayStep& step);
/// A MatchStep: the board after so many steps, and the last of them.
Json match_step_json(const Playable& game, const History& history, std::size_t count,
                     Gallery& gallery);
/// Adds what the last MatchStep has: its choices, or without any how the game has ended.
void put_prospects(Json& step, const Playable& game, const PlayState& state,
                   std::span<const PlayChoice> choices);

}  // namespace solve::tools
