#include "games/script/game.hpp"

#include <bit>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "games/script/picture.hpp"
#include "solver/text.hpp"

namespace solve::script {

bool has_twins(std::span<const Label> labels) {
  if (labels.size() < 2) return false;
  // An open hash table, in which the turn's bit marks a slot as used.
  boost::container::small_vector<Label, 256> seen(std::bit_ceil(2 * labels.size()));
  const int shift = 32 - std::countr_zero(seen.size());
  for (const Label label : labels) {
    std::size_t slot = (label | 1) * 0x9E3779B1U >> shift;
    for (; seen[slot] != 0; slot = (slot + 1) & (seen.size() - 1)) {
      if (seen[slot] == (label | 1)) return true;
    }
    seen[slot] = label | 1;
  }
  return false;
}

template <std::size_t Words>
ScriptGame<Words>::ScriptGame(std::unique_ptr<Script> script)
    : script_(std::move(script)),
      about_(script_->description()),
      symmetries_(about_.symmetries),
      turn_(about_.turn) {
  if (const auto bit = about_.mover_bit) mover_mask_[*bit / 64] = std::uint64_t{1} << *bit % 64;
  has_symmetric_start_ = class_size(*this, start()) == 1;
  const std::string reason = call("illegal", start(), start()).text;
  if (!reason.empty()) throw fault(Objection("illegal refuses the start: " + reason), start());
}

// Moves -------------------------------------------------------------------------------------------

template <std::size_t Words>
std::span<const Answer> ScriptGame<Words>::answer(Interpreter& lua,
                                                  std::span<const Position> positions,
                                                  Wants wants) const {
  try {
    return lua.answer(positions.front().data(), positions.size(), wants);
  } catch (const Objection& objection) {
    throw fault(objection, positions[std::min(objection.at, positions.size() - 1)]);
  }
}

template <std::size_t Words>
Datum ScriptGame<Words>::call(const char* function, const Position& position,
                              const Position& shown) const {
  try {
    return script_->interpreter().call(function, {}, position.data());
  } catch (const Objection& objection) {
    throw fault(objection, shown);
  }
}

template <std::size_t Words>
FaultyFile ScriptGame<Words>::fault(const Objection& objection, const Position& position) const {
  return script_->source().fault(
      objection.line, objection.what(),
      fmt::format("in the position \"{}\"{}{}", board_text(position),
                  objection.move.empty() ? "" : ", making the move " + objection.move,
                  is_turned(position) ? ", which the hooks see from the mover's side" : ""));
}

template <std::size_t Words>
bool ScriptGame<Words>::copy_steps(const Interpreter& lua, std::size_t count, Steps& steps) const {
  const std::span labels(lua.labels(), count);
  steps.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    steps.push_back(
        {{labels[i], 0}, handed_over(position_at(lua.successors() + i * Words), labels[i])});
  }
  if (!has_twins(labels)) return false;
  std::map<Label, std::uint32_t> earlier;
  for (Step& step : steps) step.move.twin = earlier[step.move.label]++;
  return true;
}

template <std::size_t Words>
void ScriptGame<Words>::list_steps(const Position& position, Steps& steps) const {
  Interpreter& lua = script_->interpreter();
  if (copy_steps(lua, answer(lua, {&position, 1}, Wants::labels).front().end_of_moves, steps)) {
    names(position);
  }
}

template <std::size_t Words>
auto ScriptGame<Words>::names(const Position& position) const -> const std::vector<NamedStep>& {
  // Callers ask for one move of a position after another.
  thread_local std::pair<std::uint64_t, Position> last_asked;
  thread_local std::vector<NamedStep> named;
  const std::pair asked(script_->serial(), position);
  if (last_asked == asked) return named;
  Datum texts = call("names", position, position);
  Steps steps;
  copy_steps(script_->interpreter(), texts.items.size(), steps);
  last_asked = {};
  named.clear();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    named.push_back({steps[i], std::move(texts.items[i].text)});
  }
  last_asked = asked;
  return named;
}

template <std::size_t Words>
auto ScriptGame<Words>::play(const Position& position, Move move) const -> Position {
  Steps steps;
  list_steps(position, steps);
  for (const Step& step : steps) {
    if (same_bytes(step.move, move)) return step.next;
  }
  throw std::logic_error("a game file was asked to play a move of another position");
}

template <std::size_t Words>
std::string ScriptGame<Words>::move_name(const Position& position, Move move) const {
  for (const NamedStep& step : names(position)) {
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
  // Analyses come back to the same few classes.
  constexpr std::size_t remembered = 4096 / Words;
  thread_local std::vector<std::pair<std::uint64_t, Position>> checked(remembered);
  const std::pair own(script_->serial(), key(position));
  auto& slot = checked[hash_words(own.second) % remembered];
  if (slot == own) return;
  expand(
      {&position, 1}, [](auto...) {}, [](const auto&...) {});
  slot = own;
}

template <std::size_t Words>
void ScriptGame<Words>::refuse_symmetry(const Position& position, std::size_t symmetry) const {
  const Position image = symmetries_.image(position, symmetry);
  const auto state = [&](const Position& one) {
    const std::optional<Value> value = result(one);
    if (!value) return fmt::format("has {}", counted(names(one).size(), "move"));
    return fmt::format("is over, as a {}{}", name_of(*value),
                       has_margin() ? fmt::format(" by {}", std::abs(margin(one))) : "");
  };
  std::string difference =
      fmt::format("the position {}, and the image {}", state(position), state(image));
  if (!result(position) && !result(image)) {
    // Leaves the moves of each that the other has no match for.
    std::vector<NamedStep> own = names(position);
    std::vector<NamedStep> others = names(image);
    std::erase_if(own, [&](const NamedStep& step) {
      const Label label = step.move.label;
      const Position next =
          handed_over(symmetries_.image(handed_over(step.next, label), symmetry), label);
      const auto match = std::ranges::find_if(others, [&](const NamedStep& other) {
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
  return script_->interpreter().call("write", {}, other_view(position).data()).text;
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
  throw fault(Objection(fmt::format("history gives {}, but {}", in_quotes(history.text), cause)),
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
  Interpreter& lua = script_->interpreter();
  try {
    lua.call("read", fmt::to_string(fmt::join(words_of(text), " ")), start().data());
  } catch (const Objection& objection) {
    throw refusal(objection.what());
  }
  const Position position = other_view(position_at(lua.successors()));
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
      const NamedStep* longest = nullptr;
      for (const NamedStep& step : names(position)) {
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
  if (!about_.layout) return {};
  return laid_out_picture(*about_.layout, call("contents", other_view(position), position));
}

template <std::size_t Words>
std::string ScriptGame<Words>::mover_name(const Position& position) const {
  return about_.players.empty() ? "" : about_.players[second_moves(position) ? 1 : 0];
}

template <std::size_t Words>
std::string ScriptGame<Words>::ending(const Position& position) const {
  return printable(call("ending", position, position).text);
}

template <std::size_t Words>
int ScriptGame<Words>::lead(const Position& position) const {
  return call("lead", position, position).number;
}

template class ScriptGame<1>;
template class ScriptGame<2>;
template class ScriptGame<8>;

}  // namespace solve::script
