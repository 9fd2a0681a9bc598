// Names for everything in the game. Parsers take any letter case, and throw InputError.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/rambots/scenario.hpp"

namespace solve::rambots {

/// "red".
std::string name_of(Colour colour);
/// "N", "U" or "?".
std::string name_of(Heading heading);
/// "g2".
std::string name_of(Piece piece);
/// "g2N", "g2?" or "?".
std::string name_of(Action action);
/// "e1".
std::string cell_name(Cell cell);
std::vector<std::string> names_of(const Program& program);
/// Sorted as text.
std::vector<std::string> names_of(Pool pool);
/// The top one first.
std::vector<std::string> names_of_goals_left(const Setup& setup, const State& state, Colour robot);

/// "red" or "r".
Colour parse_colour(std::string_view text);
/// "N" or "north"; "U", "up" or "upright".
Heading parse_facing(std::string_view text);
Cell parse_cell(std::string_view text);

/// Splits at spaces, commas and semicolons.
std::vector<std::string> list_words(std::string_view text);
/// Any number of them, with or without spaces, commas or semicolons between.
std::vector<Piece> parse_pieces(std::string_view text);
std::vector<Action> parse_actions(std::string_view text);
/// The same, where no action may be hidden.
std::vector<Action> parse_known_actions(std::string_view text);

}  // namespace solve::rambots
