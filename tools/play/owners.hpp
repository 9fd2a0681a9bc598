// Who owns a spot that goes to the mover, such as a closed box. Only the moves can tell.
#pragma once

#include "tools/play/playable.hpp"

namespace solve::tools {

/// Gives each such spot the colour and the letter of the player who made it appear. The picture is
/// that after so many steps. tools/report/match_marks.js does the same on a page.
void mark_owners(Picture& picture, const Playable& game, const History& history, std::size_t count);

/// For the terminal, with the owners' letters.
std::string drawing_with_owners(const Playable& game, const History& history);

}  // namespace solve::tools
