// Positions and moves as text.
#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "games/ludicitude/ludicitude.hpp"
#include "solver/text.hpp"

namespace solve::ludicitude {
namespace {

constexpr std::string_view setup_word = "setup";
constexpr std::array<const char*, 2> side_names = {"Blue", "Yellow"};
constexpr std::array<char, 2> side_letters = {'b', 'y'};

std::string block_name(Block block) { return cell_names(block.cells()); }

// A run of cell names, such as "c1c2", on the largest board.
std::optional<std::vector<int>> read_cells(std::string_view text) {
  if (text.empty() || text.size() % 2 != 0) return std::nullopt;
  std::vector<int> cells;
  for (std::size_t at = 0; at < text.size(); at += 2) {
    const int file = text[at] - 'a';
    const int row = text[at + 1] - '1';
    if (file < 0 || file >= max_size || row < 0 || row >= max_size) return std::nullopt;
    cells.push_back(cell_at(file, row));
  }
  return cells;
}

// The fields of a position, in lower case. A space beside a comma does not end one.
std::vector<std::string> fields_of(std::string_view text) {
  std::vector<std::string> fields;
  for (const std::string& word : words_of(lower_case(text))) {
    if (!fields.empty() && (fields.back().back() == ',' || word.front() == ',')) {
      fields.back() += word;
    } else {
      fields.push_back(word);
    }
  }
  return fields;
}

Block read_block(const Board& board, std::string_view name) {
  const auto cells = read_cells(name);
  if (!cells || cells->size() > 2) {
    throw InputError(
        fmt::format("{} is not a block: write one cell of the board or two, as in a2 or c1c2:y",
                    in_quotes(name)));
  }
  for (const int cell : *cells) {
    if ((board.cells() >> cell & 1) != 0) continue;
    throw InputError(
        fmt::format("the cell {} is off the board of size {}", cell_name(cell), board.size()));
  }
  const int first = cells->front();
  const int last = cells->back();
  if (cells->size() == 1) return {first, standing};
  if ((neighbours(bit<Cells>(first)) >> last & 1) == 0) {
    throw InputError(fmt::format("the lying block {} is on cells that are not neighbours", name));
  }
  return Block::lying(first, last - first);
}

void add_block(Layout& layout, Block block) {
  for (const int anchor : EachBit(layout.all_anchors())) {
    const Block earlier = layout.block_at(anchor);
    if ((earlier.cells() & block.cells()) == 0) continue;
    throw InputError(fmt::format("the blocks {} and {} overlap on {}", block_name(earlier),
                                 block_name(block), cell_names(earlier.cells() & block.cells())));
  }
  layout.toggle(block);
}

using PawnLists = std::array<std::vector<Block>, 2>;

// Sets the layout and the barred block.
PawnLists read_blocks(const Board& board, std::string_view field, Position& position) {
  PawnLists pawns;
  if (field == "-") return pawns;
  for (const std::string& item : split(field, ',')) {
    const std::size_t end = std::min(item.find_first_of(":*"), item.size());
    const Block block = read_block(board, std::string_view(item).substr(0, end));
    add_block(position.layout, block);
    const std::string mark = item.substr(end);
    if (mark == ":b" || mark == ":y") {
      pawns[mark == ":b" ? blue : yellow].push_back(block);
    } else if (mark == "*" && !position.barred.exists()) {
      position.barred = block;
    } else if (mark == "*") {
      throw InputError(fmt::format("both {} and {} have a *, and only one block was just moved",
                                   block_name(position.barred), block_name(block)));
    } else if (!mark.empty()) {
      throw InputError(fmt::format(
          "the block {} has the mark {}: a block has one pawn (:b or :y), or a *, or neither",
          block_name(block), in_quotes(mark)));
    }
  }
  return pawns;
}

Pawns both_pawns(const PawnLists& pawns, Side side) {
  if (pawns[side].size() != 2) {
    throw InputError(fmt::format("{} has {}, and should have 2", side_names[side],
                                 counted(pawns[side].size(), "pawn")));
  }
  return in_order(pawns[side][0], pawns[side][1]);
}

Side read_side(std::string_view field) {
  if (field == "b" || field == "y") return field == "b" ? blue : yellow;
  throw InputError(fmt::format("the side to move is {}, and should be b or y", in_quotes(field)));
}

Corners read_tokens(const Board& board, std::string_view field, Side side) {
  if (field == "-") return 0;
  const auto cells = read_cells(field);
  if (!cells) {
    throw InputError(fmt::format("{}'s tokens are {}, and should be corners of {}, or - for none",
                                 side_names[side], in_quotes(field),
                                 cell_names(board.corner_cells())));
  }
  Corners tokens = 0;
  for (const int cell : *cells) {
    const Corners corner = board.corner_under(Block(cell, standing));
    if (corner == 0 || (tokens & corner) != 0) {
      throw InputError(fmt::format("{}'s token on {} is {}", side_names[side], cell_name(cell),
                                   corner == 0 ? "not on a corner of the board" : "listed twice"));
    }
    tokens |= corner;
  }
  return tokens;
}

Position read_setup(const Ludicitude& game, std::string_view blocks, std::string_view side) {
  Position position = game.start();
  const PawnLists pawns = read_blocks(game.board(), blocks, position);
  position.mover = read_side(side);
  const int placed = position.layout.count();
  if (const Cells stray = position.layout.covered() & ~game.setup_cells(); stray != 0) {
    throw InputError(
        fmt::format("the set-up has a block on {}: the corners and the centre stay empty",
                    cell_name(lowest_bit(stray))));
  }
  if (!game.can_complete(position.layout)) {
    throw InputError(fmt::format(
        "this set-up cannot be completed: it needs {} blocks, with at least 2 and at most {} lying",
        game.blocks(), game.blocks() / 2));
  }
  if (position.barred.exists()) throw InputError("no block has a * during the set-up");
  if (!pawns[yellow].empty()) {
    throw InputError("Yellow's pawns end the set-up: drop the word setup, and add the tokens");
  }
  Side due = placed % 2 == 0 ? blue : yellow;
  if (!pawns[blue].empty()) {
    const Pawns seated = position.pawns[blue] = both_pawns(pawns, blue);
    if (placed < game.blocks() || seated[0].stands() == seated[1].stands()) {
      throw InputError("Blue's pawns go on a standing and a lying block, once all are placed");
    }
    due = yellow;
  } else if (placed == game.blocks() && placed % 2 == 1) {
    due = position.mover;  // Before Yellow's pass, or after it.
  }
  if (position.mover != due) {
    throw InputError(fmt::format("it is {}'s turn at this point of the set-up", side_names[due]));
  }
  return position;
}

void require_consistent(const Ludicitude& game, const Position& position) {
  if (position.layout.count() != game.blocks()) {
    throw InputError(fmt::format("the position has {}, and the rules have --blocks {}",
                                 counted(position.layout.count(), "block"), game.blocks()));
  }
  if ((position.layout.covered() & ~game.playing_cells()) != 0) {
    throw InputError(fmt::format("a block covers the centre {}, which --centre closed forbids",
                                 cell_names(game.board().centre())));
  }
  const bool has_tokens = position.tokens[blue] != 0 || position.tokens[yellow] != 0;
  if (has_tokens == game.has_tokens()) return;
  throw InputError(has_tokens ? "--goal blockade has no tokens: write - for each side's"
                              : "neither side has tokens, which needs --goal blockade");
}

// The side of the smallest board that has the cells named in a text, or 0 if it names none.
int side_needed(std::string_view text) {
  int side = 0;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (const auto cell = read_cells(text.substr(at, 2))) {
      side = std::max({side, file_of(cell->front()) + 1, rank_of(cell->front()) + 1});
    }
  }
  return side;
}

}  // namespace

// An option that was given is left alone, so that parse can say what conflicts with it.
void Ludicitude::infer_rules(std::string_view text, Rules& rules) {
  const std::vector<std::string> fields = fields_of(text);
  if (fields.size() != 4 || fields[0] == setup_word) return;
  const auto offer = [&](const char* name, int number) {
    const Option::Range range = rules.option(name).numbers.value();
    if (rules.was_set(name) || number < range.least || number > range.most) return;
    rules.imply(name, std::to_string(number));
  };
  offer("blocks", static_cast<int>(std::ranges::count(fields[0], ',')) + 1);
  const int side = side_needed(fields[2] + fields[3]);
  if (side >= side_needed(fields[0])) offer("size", side);
  if (fields[2] == "-" && fields[3] == "-" && !rules.was_set("goal"))
    rules.imply("goal", "blockade");
}

std::string Ludicitude::format(const Position& position) const {
  std::string blocks;
  for (const int anchor : EachBit(position.layout.all_anchors())) {
    const Block block = position.layout.block_at(anchor);
    blocks += (blocks.empty() ? "" : ",") + block_name(block);
    if (block == position.barred) blocks += '*';
    for (const Side side : {blue, yellow}) {
      if (std::ranges::count(position.pawns[side], block) != 0) blocks += {':', side_letters[side]};
    }
  }
  std::string text =
      fmt::format("{} {}", blocks.empty() ? "-" : blocks, side_letters[position.mover]);
  if (position.in_setup()) return fmt::format("{} {}", setup_word, text);
  for (const Corners tokens : position.tokens) {
    text += tokens == 0 ? " -" : " ";
    for (const int corner : EachBit(tokens)) text += cell_name(board_.corner_cell(corner));
  }
  return text;
}

Position Ludicitude::parse(std::string_view text) const {
  const std::vector<std::string> fields = fields_of(text);
  const bool is_setup = !fields.empty() && fields[0] == setup_word;
  if (fields.size() != (is_setup ? 3 : 4)) {
    throw InputError(fmt::format(
        "the position has {}: write the blocks, the side to move, Blue's tokens and Yellow's "
        "tokens; or 'setup', the blocks and the side to move",
        counted(fields.size(), "field")));
  }
  if (is_setup) return read_setup(*this, fields[1], fields[2]);
  Position position;
  const PawnLists pawns = read_blocks(board_, fields[0], position);
  position.mover = read_side(fields[1]);
  for (const Side side : {blue, yellow}) {
    position.pawns[side] = both_pawns(pawns, side);
    position.tokens[side] = read_tokens(board_, fields[2 + side], side);
  }
  require_consistent(*this, position);
  return position;
}

std::string Ludicitude::move_name(const Position& /*position*/, Move move) {
  if (move.kind == Move::pass) return "pass";
  if (move.kind == Move::place_block) return block_name(move.to);
  const char sign = move.kind == Move::step ? ':' : move.kind == Move::move_block ? '-' : '+';
  return block_name(move.from) + sign + block_name(move.to);
}

// A lying block's cells, and the two blocks of a seating, may be typed in either order.
std::string Ludicitude::respell_move(std::string_view text) {
  const auto ordered = [](std::string_view name) {
    const auto cells = read_cells(name);
    if (!cells || cells->size() != 2 || cells->front() <= cells->back()) return std::string(name);
    return cell_name(cells->back()) + cell_name(cells->front());
  };
  const std::size_t sign = text.find_first_of(":-+");
  if (sign == std::string_view::npos) return ordered(text);
  std::string from = ordered(text.substr(0, sign));
  std::string to = ordered(text.substr(sign + 1));
  if (text[sign] == '+' && from.size() > to.size()) from.swap(to);
  return from + text[sign] + to;
}

}  // namespace solve::ludicitude
