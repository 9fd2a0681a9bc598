// The flags that say which position to ask about, what to prove, and with which engine.
#pragma once

#include <optional>
#include <string>

#include "solver/api/solver.hpp"
#include "tools/input/arguments.hpp"

namespace solve::tools {

/// The seconds that a search gets when --time and --depth leave it unbounded, by what it is for.
enum class SearchTime : std::uint8_t {
  for_a_position = 60,
  /// A sweep may meet many combinations that cannot be solved.
  for_a_combination = 10,
  /// A person is waiting.
  for_a_move = 2
};

/// --position and --moves.
Flags position_flags();
/// --load.
Flag load_flag();
/// --replace, which is refused without one of `writing_flags`, if there are any.
Flag replace_flag(std::vector<std::string> writing_flags = {});
Replace replace_choice(const Arguments& arguments);
/// What chooses how to solve in full, and the table files to load or save.
Flags table_flags();
/// --depth, whose help states that default.
Flag depth_flag(SearchTime time);
Flag value_only_flag();
/// --seat, for an action that gives one side's strategy.
Flag strategy_seat_flag();
std::optional<Seat> seat_in(const Arguments& arguments);
/// The table's flags, and what bounds a search.
Flags engine_flags(SearchTime time = SearchTime::for_a_position);

/// These three throw InputError for flags that conflict.
std::optional<std::string> table_path(const Arguments& arguments, const std::string& flag);
Question question_in(const Arguments& arguments);
SolverSettings settings_in(const Arguments& arguments);

}  // namespace solve::tools
