#include "solver/model/moves.hpp"

#include <algorithm>
#include <atomic>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/haven.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

std::string legal_moves_text(const std::vector<NamedMove>& moves) {
  constexpr std::size_t most = 200;
  std::string text;
  for (std::size_t i = 0; i < std::min(moves.size(), most); ++i) text += ' ' + moves[i].name;
  if (moves.size() > most) text += fmt::format(" and {} more", grouped(moves.size() - most));
  return text;
}

/// The length of the move number that a word starts with, as in "12." or "12...e5". 0 if none.
std::size_t move_number_length(std::string_view word) {
  const std::size_t digits = word.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string_view::npos || word[digits] != '.') return 0;
  return std::min(word.find_first_not_of('.', digits), word.size());
}

/// Nothing is dropped where a legal move itself starts like a move number.
std::string_view without_move_number(const AnyGame& game, const State& state,
                                     std::string_view word) {
  const std::size_t length = move_number_length(word);
  const auto looks_numbered = [](const NamedMove& move) {
    return move_number_length(move.name) > 0;
  };
  if (length == 0 || std::ranges::any_of(named_moves(game, state), looks_numbered)) return word;
  return word.substr(length);
}

}  // namespace

std::vector<NamedMove> named_moves(const AnyGame& game, const State& state) {
  std::vector<Successor> successors;
  game.successors(state, successors);
  std::vector<NamedMove> moves;
  moves.reserve(successors.size());
  for (const Successor& one : successors)
    moves.push_back({game.move_name(state, one.move), one.next, one.turn});
  std::ranges::sort(moves, {}, &NamedMove::name);
  return moves;
}

NamedMove typed_move(const AnyGame& game, const State& state, std::string_view typed) {
  const std::vector<NamedMove> moves = named_moves(game, state);
  if (moves.empty()) {
    throw InputError(fmt::format("{} comes after the end of the game", in_quotes(typed)));
  }
  const std::string name = lower_case(game.respell_move(lower_case(without_spaces(typed))));
  for (const NamedMove& move : moves) {
    if (lower_case(move.name) == name) return move;
  }
  throw InputError(fmt::format("{} is not a legal move in '{}'; the legal moves are:{}",
                               in_quotes(typed), game.format(state), legal_moves_text(moves)));
}

std::vector<NamedMove> typed_moves(const AnyGame& game, State state, std::string_view typed) {
  // A sign that stands alone, as in "1a1 + 1a2", joins its neighbours into one move.
  const auto is_sign = [](const std::string& word) { return word == "+" || word == "-"; };
  std::vector<std::string> moves;
  for (const std::string& field : split(typed, ',')) {
    const std::vector<std::string> words = words_of(field);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (i == 0 || (!is_sign(words[i]) && !is_sign(words[i - 1]))) moves.emplace_back();
      moves.back() += words[i];
    }
  }
  std::vector<NamedMove> line;
  for (const std::string& word : moves) {
    const std::string_view move = without_move_number(game, state, word);
    if (move.empty()) continue;
    try {
      state = line.emplace_back(typed_move(game, state, move)).next;
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}: {}", line.size() + 1, error.what()));
    }
  }
  return line;
}

State play_moves(const AnyGame& game, State state, std::string_view typed) {
  const std::vector<NamedMove> line = typed_moves(game, state, typed);
  return line.empty() ? state : line.back().next;
}

std::optional<bool> move_achieves(Oracle& oracle, const State& next, Turn turn, Outcome outcome,
                                  const Budget& budget) {
  const Outcome needed = outcome.after_move(turn);
  if (turn == Turn::passes) return oracle.is_at_most(next, needed, budget);
  if (needed == Outcome::loss(0)) return true;
  const Outcome just_worse = needed.is_draw()  ? Outcome::loss(Outcome::max_distance)
                             : needed.is_win() ? Outcome::win(needed.distance() + 1)
                                               : Outcome::loss(needed.distance() - 1);
  const std::optional<bool> falls_short = oracle.is_at_most(next, just_worse, budget);
  return falls_short ? std::optional(!*falls_short) : std::nullopt;
}

std::optional<NamedMove> haven_move(const AnyGame& game, Oracle& oracle, const State& state,
                                    const Budget& budget) {
  HavenSearch* havens = oracle.haven_search(budget);
  if (havens == nullptr) return std::nullopt;
  const auto holding = havens->holding_move(state, HavenSearch::most_plies, budget);
  if (!holding) return std::nullopt;
  const Successor& move = holding->move;
  return NamedMove{game.move_name(state, move.move), move.next, move.turn};
}

Line best_line(const AnyGame& game, Oracle& oracle, State state, Outcome outcome,
               const Budget& budget) {
  Line line;
  std::set<State> seen;
  while (!game.result(state) && seen.insert(state).second) {
    if (outcome.is_draw() && line.moves.size() == longest_drawn_line) break;
    const std::size_t length = line.moves.size();
    // Another move may draw too, without any search being able to tell.
    if (auto move = outcome.is_draw() ? haven_move(game, oracle, state, budget) : std::nullopt) {
      state = move->next;
      line.moves.push_back(std::move(*move));
      continue;
    }
    for (NamedMove& move : named_moves(game, state)) {
      const std::optional<bool> is_best =
          move_achieves(oracle, move.next, move.turn, outcome, budget);
      if (!is_best) return {std::move(line.moves), false};
      if (!*is_best) continue;
      state = move.next;
      outcome = outcome.after_move(move.turn);
      line.moves.push_back(std::move(move));
      break;
    }
    if (line.moves.size() == length) {
      throw std::runtime_error(
          fmt::format("no move from '{}' keeps its proved outcome", game.format(state)));
    }
  }
  return line;
}

std::vector<std::uint64_t> perft(const AnyGame& game, const State& state, int depth,
                                 const Budget& budget) {
  constexpr std::size_t enough_tasks = 256;
  std::vector<std::uint64_t> counts(depth);
  std::vector<State> frontier = {state};
  std::vector<Successor> successors;
  int ply = 0;
  for (; ply + 1 < depth && frontier.size() < enough_tasks; ++ply) {
    for (const State& from : std::exchange(frontier, {})) {
      game.successors(from, successors);
      for (const Successor& one : successors) frontier.push_back(one.next);
    }
    counts[ply] = frontier.size();
  }
  std::atomic<std::uint64_t> done = 0;
  parallel_each(frontier.size(), [&](std::uint64_t task) {
    budget.check();
    std::vector<std::uint64_t> own(depth - ply);
    game.engines().perft(frontier[task], own, budget);
    for (std::size_t i = 0; i < own.size(); ++i) std::atomic_ref(counts[ply + i]) += own[i];
    budget.report("counting", ++done, frontier.size());
  });
  return counts;
}

void refuse_symmetry(const AnyGame& game, const State& state, const State& image) {
  throw InputError(fmt::format(
      "{}: the rules do not have the symmetry that they declare: best play from {} differs from "
      "that of its image {}",
      game.info().name, in_quotes(game.format(state)), in_quotes(game.format(image))));
}

}  // namespace solve
