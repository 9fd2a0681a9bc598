#include "games/rambots/notation.hpp"

#include <algorithm>
#include <optional>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::rambots {
namespace {

constexpr ByColour<std::string_view> colour_names = {"red", "yellow", "green", "blue"};
constexpr std::array<std::string_view, 5> heading_names = {"north", "east", "south", "west",
                                                           "upright"};

/// Takes a piece off the front of lower-case text.
std::optional<Piece> take_piece(std::string_view& text) {
  if (text.size() < 2 || text[1] < '1' || text[1] > '3') return std::nullopt;
  const std::size_t colour = std::string_view("rygb").find(text[0]);
  if (colour == std::string_view::npos) return std::nullopt;
  const Piece piece = Piece::of(colours[colour], text[1] - '0');
  text.remove_prefix(2);
  return piece;
}

std::optional<Action> take_action(std::string_view& text) {
  Action action;
  if (!text.starts_with('?')) {
    const auto piece = take_piece(text);
    if (!piece || text.empty()) return std::nullopt;
    const std::size_t heading = std::string_view("neswu?").find(text[0]);
    if (heading == std::string_view::npos) return std::nullopt;
    action = {*piece, static_cast<Heading>(heading)};
  }
  text.remove_prefix(1);
  return action;
}

std::optional<Action> take_known_action(std::string_view& text) {
  const auto action = take_action(text);
  return action && !action->is_hidden() ? action : std::nullopt;
}

constexpr std::string_view not_an_action =
    " is not an action: write a piece (r, y, g or b and a size from 1 to 3) and N, E, S, W or U, "
    "as in g2N";

template <class Item>
std::vector<Item> parse_all(std::string_view text, std::optional<Item> (*take)(std::string_view&),
                            std::string_view complaint) {
  std::vector<Item> items;
  for (const std::string& word : list_words(text)) {
    const std::string lower = lower_case(word);
    for (std::string_view rest = lower; !rest.empty();) {
      const auto item = take(rest);
      if (!item) throw InputError(in_quotes(word).append(complaint));
      items.push_back(*item);
    }
  }
  return items;
}

}  // namespace

std::string name_of(Colour colour) { return std::string(colour_names[colour]); }

std::string name_of(Heading heading) { return {"NESWU?"[heading]}; }

std::string name_of(Piece piece) {
  return {colour_names[piece.colour()][0], static_cast<char>('0' + piece.size())};
}

std::string name_of(Action action) {
  return action.piece.is_hidden() ? "?" : name_of(action.piece) + name_of(action.heading);
}

std::string cell_name(Cell cell) {
  return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)};
}

std::vector<std::string> names_of(const Program& program) {
  std::vector<std::string> names;
  for (const Action action : program) names.push_back(name_of(action));
  return names;
}

std::vector<std::string> names_of(Pool pool) {
  std::vector<std::string> names;
  for (const int kind : EachBit(pool.kinds())) {
    names.insert(names.end(), pool.count(Piece::at(kind)), name_of(Piece::at(kind)));
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> names_of_goals_left(const Setup& setup, const State& state, Colour robot) {
  std::vector<std::string> names;
  for (std::size_t i = state.reached[robot]; i < setup.goals(robot).size(); ++i) {
    names.push_back(name_of(setup.goals(robot)[i]));
  }
  return names;
}

Colour parse_colour(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  for (const Colour colour : colours) {
    if (word == colour_names[colour] || word == colour_names[colour].substr(0, 1)) return colour;
  }
  throw InputError(unknown_name("colour", text, {colour_names.begin(), colour_names.end()}));
}

Heading parse_facing(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "up") return upright;
  for (const Heading way : headings) {
    if (word == heading_names[way] || word == heading_names[way].substr(0, 1)) return way;
  }
  throw InputError(in_quotes(text) + " is not a facing; choose N, E, S, W, or U for upright");
}

Cell parse_cell(std::string_view text) {
  const std::string word = lower_case(without_spaces(text));
  if (word.size() != 2 || word[0] < 'a' || word[0] > 'h' || word[1] < '1' || word[1] > '8') {
    throw InputError(in_quotes(text) + " is off the board, whose cells run from a1 to h8");
  }
  return 8 * (word[1] - '1') + (word[0] - 'a');
}

std::vector<std::string> list_words(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, ',', ' ');
  std::ranges::replace(spaced, ';', ' ');
  return words_of(spaced);
}

std::vector<Piece> parse_pieces(std::string_view text) {
  return parse_all(text, take_piece,
                   " is not a piece: write r, y, g or b and a size from 1 to 3, as in g2");
}

std::vector<Action> parse_actions(std::string_view text) {
  return parse_all(text, take_action, std::string(not_an_action) + "; or hide it, as in g2? or ?");
}

std::vector<Action> parse_known_actions(std::string_view text) {
  return parse_all(text, take_known_action, not_an_action);
}

}  // namespace solve::rambots
