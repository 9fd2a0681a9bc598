#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/base/budget.hpp"
#include "tools/cli/game_entry.hpp"
#include "tools/cli/output.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

/// Renders a typed result, which it holds or refers to. It solves nothing.
using View = std::function<std::string()>;

struct FileView {
  /// With its dot, in lower case.
  std::string extension;
  View view;
};

/// The flags of every action: json, output, threads, memory and time.
Flags common_flags();

/// To throw after a partial answer, such as one of "3 of 10 games".
Stopped stopped_after(const std::string& finished);

/// One parsed command line, and the way to answer it.
class Request {
 public:
  /// Opens the output at once, so that a bad path or format is refused before any work.
  Request(const Catalog& catalog, const GameEntry* game, const Action& action, Rules rules,
          Arguments arguments, Cluster* cluster = nullptr);

  const Catalog& catalog() const { return catalog_; }
  /// Not for a command of the program itself.
  const GameEntry& game() const { return *game_; }
  /// Rules::was_set tells which options the command line gave.
  const Rules& rules() const { return rules_; }
  const Arguments& arguments() const { return arguments_; }

  /// By --memory and --time, counted from the start of the run, with progress on a terminal.
  const Budget& budget() const { return budget_; }
  /// The same, for work that might not end: without --time it gets `default_seconds`.
  Budget timed_budget(double default_seconds) const;
  /// With --time counted from now, for each of several questions.
  Budget fresh_budget() const;

  /// The format to write, by its extension: ".txt", ".json", or one that the action declares.
  const std::string& format() const { return format_; }
  /// The format that the name of the -o file says, if it says one.
  std::optional<std::string> named_format() const;
  bool wants_json() const { return format_ == ".json"; }

  /// Adds time and threads to the result's `run`, and writes it in the form that was asked for.
  void answer(Json result, const View& text, const std::vector<FileView>& files = {});
  /// For results too large or too slow to write at once. The caller commits it.
  Output& output() { return output_; }
  void add_run_facts(Json& result) const;

 private:
  const Catalog& catalog_;
  const GameEntry* game_;
  Rules rules_;
  Arguments arguments_;
  std::string format_;
  Budget::Clock::time_point started_ = Budget::Clock::now();
  Budget budget_;
  Output output_;
};

}  // namespace solve::tools
