// A command line as a question for the front door: the game, the position, and what to prove.
#pragma once

#include <memory>

#include "solver/api/solver.hpp"
#include "tools/cli/game_entry.hpp"
#include "tools/input/question_flags.hpp"

namespace solve::tools {

class Request;

/// The command line's rules, with those of the table under --load.
Rules rules_in_force(const Request& request);

/// What the solver will be asked, beside what the flags say.
struct Purpose {
  SearchTime search_time = SearchTime::for_a_position;
  bool many_positions = false;
  bool suits_search = false;
};

class Study {
 public:
  /// Reads the flags of question_flags.hpp. The rules are completed from --position and --load.
  Study(const GameEntry& entry, Rules rules, const Arguments& arguments, Budget budget,
        Purpose purpose = {});
  explicit Study(const Request& request, Purpose purpose = {});

  const GameEntry& entry() const { return entry_; }
  const AnyGame& game() const { return *game_; }
  /// Where --position and --moves lead. With neither, the start or a loaded table's own position.
  const State& root() const { return root_; }
  /// The same, for another command line.
  State position_in(const Arguments& arguments) const;
  bool starts_at_the_start() const { return root_ == game_->start(); }
  const Question& question() const { return question_; }
  /// Under --engine search or --depth.
  bool insists_on_search() const { return insists_on_search_; }
  const Budget& budget() const { return budget_; }

  Solver& solver() const { return *solver_; }
  /// The question, about the root.
  Answer ask(Wanted wanted = {}) const { return solver_->ask(root_, question_, budget_, wanted); }
  Lease lease(LeaseTerms terms) const { return solver_->lease(root_, budget_, terms); }

 private:
  const GameEntry& entry_;
  Question question_;
  bool insists_on_search_ = false;
  Budget budget_;
  std::unique_ptr<AnyGame> game_;
  /// The start, or the position that a loaded table was solved from.
  State origin_;
  State root_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace solve::tools
