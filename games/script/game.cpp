#include "games/script/game.hpp"

#include <set>
#include <utility>

#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>

#include "games/script/picture.hpp"
#include "solver/text.hpp"

namespace solve::script {

template <std::size_t Words>
ScriptGame<Words>::ScriptGame(std::unique_ptr<Script> script)
    : script_(std::move(script)),
      about_(script_->description()),
      symmetries_(about_.symmetries),
      turn_(about_.turn),
      turned_symmetries_(turn_.followed_by(symmetries_)) {
  if (const auto bit = about_.mover_bit) mover_mask_[*bit / 64] = std::uint64_t{1} << *bit % 64;
  has_symmetric_start_ = class_size(*this, start()) == 1;
  const std::string reason = call("illegal", start(), start()).text;
  if (!reason.empty()) throw fault(ScriptError("illegal refuses the start: " + reason), start());
}

// Moves -------------------------------------------------------------------------------------------

template <std::size_t Words>
void ScriptGame<Words>::rethrow_at(const Position& position) const {
  try {
    throw;
  } catch (const ScriptError& error) {
    throw fault(error, position);
  } catch (const AuditFailure& failure) {
    throw std::logic_error(fmt::format(
        "compiled code and the interpreter disagree about {} in the position \"{}\". The game file "
        "is not at fault; SOLVE_RULES=interpreted runs it without compiled code",
        failure.what(), board_text(position)));
  }
}

template <std::size_t Words>
Datum ScriptGame<Words>::call(const char* function, const Position& position,
                              const Position& shown) const {
  try {
    return script_->runner().interpreter().call(function, {}, position.data());
  } catch (const ScriptError& error) {
    throw fault(error, shown);
  }
}

template <std::size_t Words>
FaultyFile ScriptGame<Words>::fault(const ScriptError& error, const Position& position) const {
  return script_->source().fault(
      error.line, error.what(),
      fmt::format("in the position \"{}\"{}{}", board_text(position),
                  error.move.empty() ? "" : ", making the move " + error.move,
                  is_turned(position) ? ", which the hooks see from the mover's side" : ""));
}

template <std::size_t Words>
auto ScriptGame<Words>::named_moves(const Position& position) const
    -> const std::vector<NamedMove>& {
  // Callers ask for one move of a position after another.
  thread_local std::pair<std::uint64_t, Position> last_asked;
  thread_local std::vector<NamedMove> named;
  const std::pair asked(script_->serial(), position);
  if (last_asked == asked) return named;
  Runner& runner = script_->runner();
  MoveList& list = runner.scratch;
  answer(runner, position, asks_result | asks_moves | asks_labels | asks_names, list);
  const bool has_twins = runner.has_twins(list.used_labels());
  // Under any_order, two moves of one name can have different labels.
  std::set<std::string> distinct;
  for (const std::string& name : about_.any_order.empty() ? std::span<std::string>() : list.names) {
    distinct.insert(lower_case(name));
  }
  if (has_twins || (!distinct.empty() && distinct.size() < list.size)) check_names(position);
  last_asked = {};
  named.clear();
  for (std::size_t index = 0; index < list.size; ++index) {
    named.push_back({move_at(list, index, has_twins),
                     handed_over(next_at(list, index), list.labels[index]),
                     std::move(list.names[index])});
  }
  last_asked = asked;
  return named;
}

template <std::size_t Words>
auto ScriptGame<Words>::play(const Position& position, Move move) const -> Position {
  Runner& runner = script_->runner();
  const Runner::Lease list(runner);
  list_moves(runner, position, *list);
  for (std::size_t index = 0; index < list->size; ++index) {
    if (list->labels[index] == move.label &&
        move_at(*list, index, list->has_twins).twin == move.twin) {
      return handed_over(next_at(*list, index), move.label);
    }
  }
  throw std::logic_error("a game file was asked to play a move of another position");
}

template <std::size_t Words>
std::string ScriptGame<Words>::move_name(const Position& position, Move move) const {
  for (const NamedMove& step : named_moves(position)) {
    if (same_bytes(step.move, move)) return step.name;
  }
  throw std::logic_error("a game file was asked to name a move of another position");
}

template <std::size_t Words>
std::string ScriptGame<Words>::respell_move(std::string_view text) const {
  if (about_.any_order.empty()) return std::string(text);
  std::vector<std::string> parts = split(text, about_.any_order.front());
  std::ranges::sort(parts);
  return fmt::to_string(fmt::join(parts, about_.any_order));
}

// Symmetries --------------------------------------------------------------------------------------

template <std::size_t Words>
void ScriptGame<Words>::check_symmetries(const Position& position) const {
  if (symmetries_.size() == 1) return;
  Runner& runner = script_->runner();
  // Analyses come back to the same few classes.
  constexpr std::size_t most_remembered = (512 << 10) / sizeof(Position) / 4;
  thread_local std::uint64_t serial = 0;
  thread_local boost::unordered_flat_set<Position, ByBytes> checked;
  if (std::exchange(serial, script_->serial()) != script_->serial() ||
      checked.size() == most_remembered) {
    checked.clear();
  }
  Images images;
  symmetries_.all_images(position, images);
  const Position least = search_key(std::ranges::min(std::span(images).first(symmetries_.size())));
  if (checked.contains(least)) return;
  const Runner::Lease list(runner);
  list->is_valid = false;
  check_images(runner, images, answer(runner, position, asks_result | asks_moves, *list), *list);
  checked.insert(least);
}

template <std::size_t Words>
void ScriptGame<Words>::check_images(Runner& runner, const Images& images, Ending ending,
                                     const MoveList& list) const {
  const std::size_t count = symmetries_.size();
  if (count == 1) return;
  // Moves are compared by the sum of their hashes, so that their order does not matter.
  const auto hash = [](const Position& next, Label label) {
    return (hash_words(next) + 1) * (1 + 2 * (label % 2));
  };
  std::array<std::uint64_t, ImageTable<Words>::most_maps> sums;
  std::fill_n(sums.begin(), count, 0);
  Images after;
  for (std::size_t move = 0; move < list.size; ++move) {
    symmetries_.images_after(images[0], images, next_at(list, move), after);
    for (std::size_t map = 0; map < count; ++map) sums[map] += hash(after[map], list.labels[move]);
  }
  for (std::size_t map = 1; map < count; ++map) {
    const std::size_t first_alike = std::ranges::find(images, images[map]) - images.begin();
    std::uint64_t sum = sums[first_alike];
    if (first_alike == map) {
      MoveList& own = runner.scratch;
      if (answer(runner, images[map], asks_result | asks_moves, own) != ending) {
        refuse_symmetry(images[0], map);
      }
      sum = 0;
      for (std::size_t move = 0; move < own.size; ++move) {
        sum += hash(next_at(own, move), own.labels[move]);
      }
    }
    if (sum != sums[map]) refuse_symmetry(images[0], map);
  }
}

template <std::size_t Words>
void ScriptGame<Words>::refuse_symmetry(const Position& position, std::size_t symmetry) const {
  const Position image = symmetries_.image(position, symmetry);
  const auto state = [&](const Position& one) {
    const std::optional<Value> value = result(one);
    if (!value) return fmt::format("has {}", counted(named_moves(one).size(), "move"));
    return fmt::format("is over, as a {}{}", name_of(*value),
                       has_margin() ? fmt::format(" by {}", std::abs(margin(one))) : "");
  };
  std::string difference =
      fmt::format("the position {}, and the image {}", state(position), state(image));
  if (!result(position) && !result(image)) {
    // Leaves the moves of each that the other has no match for.
    std::vector<NamedMove> own = named_moves(position);
    std::vector<NamedMove> others = named_moves(image);
    std::erase_if(own, [&](const NamedMove& step) {
      const Label label = step.move.label;
      const Position next =
          handed_over(symmetries_.image(handed_over(step.next, label), symmetry), label);
      const auto match = std::ranges::find_if(others, [&](const NamedMove& other) {
        return other.next == next && turn_of(other.move.label) == turn_of(label);
      });
      if (match == others.end()) return false;
      others.erase(match);
      return true;
    });
    if (!own.empty()) {
      difference = fmt::format("no move in the image matches the move {}", own.front().name);
    } else if (!others.empty()) {
      difference =
          fmt::format("no move in the position matches the image's move {}", others.front().name);
    }
  }
  throw script_->source().fault(about_.symmetry_line,
                                "the rules do not have this symmetry: " + difference,
                                fmt::format("in the position \"{}\", whose image is \"{}\"",
                                            board_text(position), board_text(image)));
}

template <std::size_t Words>
std::optional<std::uint64_t> ScriptGame<Words>::class_count(std::uint64_t positions) const {
  if (has_symmetric_start_ && symmetries_.size() > 1) return std::nullopt;
  return positions;
}

template <std::size_t Words>
std::string ScriptGame<Words>::counting() const {
  std::vector<std::string> ways;
  if (turn_.size() != 0) ways.emplace_back("seen from the mover");
  if (!has_symmetric_start_) ways.emplace_back("up to symmetry");
  return fmt::to_string(fmt::join(ways, " and "));
}

// Text --------------------------------------------------------------------------------------------

template <std::size_t Words>
std::string ScriptGame<Words>::board_text(const Position& position) const {
  return script_->runner().interpreter().call("write", {}, other_view(position).data()).text;
}

template <std::size_t Words>
std::string ScriptGame<Words>::format(const Position& position) const {
  if (!about_.has_history) return board_text(position);
  const Datum history = call("history", position, position);
  if (!history.exists) return board_text(position);
  std::string cause = "it leads to another position";
  try {
    if (parse_history(history.text) == position && history.text == printable(history.text)) {
      return history.text;
    }
  } catch (const FaultyFile&) {
    throw;
  } catch (const InputError& error) {
    cause = error.what();
  }
  throw fault(ScriptError(fmt::format("history gives {}, but {}", in_quotes(history.text), cause)),
              position);
}

template <std::size_t Words>
auto ScriptGame<Words>::parse(std::string_view text) const -> Position {
  if (!about_.has_history) return parse_board(text);
  try {
    return parse_history(text);
  } catch (const FaultyFile&) {
    throw;
  } catch (const InputError&) {
    if (text.find_first_of("/.") == std::string_view::npos) throw;
    return parse_board(text);
  }
}

template <std::size_t Words>
auto ScriptGame<Words>::parse_board(std::string_view text) const -> Position {
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("{} is not a position: {}. The start is \"{}\"", in_quotes(text),
                                  printable(cause), board_text(start())));
  };
  Interpreter& lua = script_->runner().interpreter();
  Datum read;
  try {
    read = lua.call("read", fmt::to_string(fmt::join(words_of(text), " ")), start().data());
  } catch (const ScriptError& error) {
    throw refusal(error.what());
  }
  const Position position = other_view(position_at(lua.position_in(read).data()));
  const std::string reason = call("illegal", position, position).text;
  if (!reason.empty()) throw refusal(reason);
  return position;
}

// Names may follow each other without a space, so the longest that fits is taken.
template <std::size_t Words>
auto ScriptGame<Words>::parse_history(std::string_view text) const -> Position {
  Position position = start();
  int played = 0;
  for (const std::string& word : words_of(trimmed(text) == "-" ? "" : lower_case(text))) {
    for (std::string_view rest = word; !rest.empty(); ++played) {
      const NamedMove* longest = nullptr;
      for (const NamedMove& step : named_moves(position)) {
        const bool is_longer = longest == nullptr || step.name.size() > longest->name.size();
        if (is_longer && rest.starts_with(lower_case(step.name))) longest = &step;
      }
      if (longest == nullptr) {
        throw InputError(
            fmt::format("move {} of the position {} {}", played + 1, in_quotes(text),
                        result(position) ? "comes after the end of the game" : "is not legal"));
      }
      position = longest->next;
      rest.remove_prefix(longest->name.size());
    }
  }
  return position;
}

template <std::size_t Words>
std::string ScriptGame<Words>::draw(const Position& position) const {
  std::string drawing;
  for (const std::string& line : split(call("draw", other_view(position), position).text, '\n')) {
    drawing += printable(line) + '\n';
  }
  drawing.pop_back();
  return drawing;
}

template <std::size_t Words>
Picture ScriptGame<Words>::picture(const Position& position) const {
  if (!about_.empty_board) return {};
  Picture picture = *about_.empty_board;
  Picture contents = picture_in(call("contents", other_view(position), position));
  picture.pieces = std::move(contents.pieces);
  picture.caption = std::move(contents.caption);
  if (about_.has_score) {
    const Datum score =
        call(result(position) ? "final_score" : "running_score", position, position);
    if (score.exists)
      picture.caption += (picture.caption.empty() ? "" : "; ") + printable(score.text);
  }
  return picture;
}

template <std::size_t Words>
std::string ScriptGame<Words>::mover_name(const Position& position) const {
  return about_.players.empty() ? "" : about_.players[second_moves(position) ? 1 : 0];
}

template <std::size_t Words>
std::string ScriptGame<Words>::ending(const Position& position) const {
  Runner& runner = script_->runner();
  answer(runner, position, asks_result | asks_moves | asks_reason, runner.scratch);
  return printable(runner.scratch.reason);
}

template <std::size_t Words>
int ScriptGame<Words>::lead(const Position& position) const {
  Runner& runner = script_->runner();
  return about_.has_lead ? answer(runner, position, asks_lead, runner.scratch).margin : 0;
}

template class ScriptGame<1>;
template class ScriptGame<2>;
template class ScriptGame<8>;

}  // namespace solve::script
