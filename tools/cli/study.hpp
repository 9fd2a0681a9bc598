#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/jobs/save_facts.hpp"
#include "solver/model/table.hpp"
#include "solver/retrograde/choice.hpp"
#include "tools/cli/game_entry.hpp"
#include "tools/input/arguments.hpp"

namespace solve::tools {

class Request;

/// The seconds that a search gets when --time and --depth leave it unbounded, by what it is for.
enum class SearchTime {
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
/// The command line's rules, with those of the table under --load.
Rules rules_in_force(const Request& request);
/// What chooses how to solve in full, and the table files to load or save.
Flags table_flags();
/// --depth, whose help states that default.
Flag depth_flag(SearchTime time);
/// The table's flags, and what bounds a search.
Flags engine_flags(SearchTime time = SearchTime::for_a_position);

/// One game under fixed rules, with whatever has been solved of it so far. It picks the engine.
class Study {
 public:
  /// Reads the flags above, where `arguments` has them. The rules are completed from --position.
  Study(const GameEntry& entry, Rules rules, const Arguments& arguments, Budget budget);
  explicit Study(const Request& request);

  const GameEntry& entry() const { return entry_; }
  const AnyGame& game() const { return *game_; }
  /// Where --position and --moves lead. With neither, the start or a loaded table's own position.
  const State& root() const { return root_; }
  void set_root(const Arguments& arguments);
  bool starts_at_the_start() const { return root_ == game_->start(); }
  const Question& question() const { return question_; }
  void set_value_only(bool value_only) { question_.value_only = value_only; }

  void set_depth(std::optional<int> depth) { question_.depth = depth; }
  /// What its tables hold. A search counts as the whole budget, to which it may grow.
  std::uint64_t held_bytes() const {
    return searcher_ ? budget_.memory : budget_.memory - free_memory();
  }

  const Budget& budget() const { return budget_; }
  void set_budget(Budget budget) { budget_ = std::move(budget); }
  /// The budget, with the default time if nothing else bounds a search.
  Budget search_budget(SearchTime time = SearchTime::for_a_position) const;

  /// A full solve of all that follows `state`. Throws ResourceError if it does not fit.
  Table& table(const State& state);
  /// By --engine. Under `auto`, it is null where a search is the better bet.
  Table* worthwhile_table(const State& state);
  /// That table, or else a search.
  Oracle& oracle(const State& state);
  /// Says that many positions will be asked about, so that one solve should serve them all.
  void expect_many() { many_ = true; }

  /// The full solves that table() would try, in order.
  std::vector<Attempt> attempts(const State& state) const {
    return attempts_for(*game_, state, {true, many_, storage_, free_memory()});
  }

  /// The table behind the last of the calls above, or null if it gave a search.
  Table* last_table() const { return last_table_; }
  /// A result's opening keys, with the `engine` of that call.
  Json new_result() const;
  /// Adds `counts` and `scope`, if that table covers the whole game.
  void put_counts(Json& result) const;
  void put_run_facts(Json& result) const;

 private:
  enum class Engine { automatic, retrograde, search };

  Table* solve(const State& state, bool needed);
  std::uint64_t free_memory() const;
  std::unique_ptr<Table> carry_out(const Attempt& attempt, const Budget& budget);

  const GameEntry& entry_;
  std::unique_ptr<AnyGame> game_;
  /// The start, or the position that a loaded table was solved from.
  State origin_;
  State root_;
  Budget budget_;
  Engine engine_ = Engine::automatic;
  std::optional<Storage> storage_;
  Question question_;
  bool many_ = false;
  /// Until the first solve has been saved there.
  std::optional<std::string> save_path_;
  std::optional<SaveFacts> save_facts_;
  /// A loaded table of part of the game.
  std::unique_ptr<Table> loaded_;
  /// Solved from the start, and from the latest position that this one lacked.
  std::unique_ptr<Table> whole_game_;
  std::unique_ptr<Table> part_;
  Table* last_table_ = nullptr;
  std::unique_ptr<Oracle> searcher_;
};

}  // namespace solve::tools
