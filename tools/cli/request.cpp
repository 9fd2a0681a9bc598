#include "tools/cli/request.hpp"

#include <cmath>

#include "solver/base/memory.hpp"
#include "solver/base/overdue.hpp"
#include "solver/base/parallel.hpp"
#include "tools/cli/formats.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/progress.hpp"
#include "tools/format/json.hpp"

namespace solve::tools {
namespace {

constexpr double longest_time = 1e9;

}  // namespace

Flags common_flags() {
  return {{"json", "", "write the result as JSON"},
          {.name = "output",
           .value = "FILE",
           .help = "write the result to FILE, in the format of its extension, whole or not at all",
           .letter = 'o',
           .writes = true},
          {"threads", "N", "threads to use (default: all cores)"},
          {"memory", "SIZE", "the most memory to hold, 20M or more (default: 80% of what is free)"},
          {"time", "SECONDS", "time to stay within"}};
}

Stopped stopped_after(const std::string& finished) {
  return Stopped(was_interrupted() ? "interrupted after " + finished
                                   : "out of time after " + finished + "; raise --time");
}

Request::Request(const Catalog& catalog, const GameEntry* game, const Action& action, Rules rules,
                 Arguments arguments, Cluster* cluster)
    : catalog_(catalog),
      game_(game),
      rules_(std::move(rules)),
      arguments_(std::move(arguments)),
      format_(chosen_format(action, arguments_)),
      output_(arguments_.text("output")) {
  budget_.memory = memory_limit().work_bytes();
  budget_.cluster = cluster;
  budget_.progress = show_progress;
  budget_ = fresh_budget();
}

Budget Request::fresh_budget() const {
  Budget budget = budget_;
  budget.deadline.reset();
  const auto seconds = arguments_.real("time", 0.001, longest_time);
  if (seconds) budget = budget.within(*seconds);
  set_latest_budget(budget);
  return budget;
}

Budget Request::timed_budget(double default_seconds) const {
  return budget_.deadline ? budget_ : budget_.within(default_seconds);
}

std::optional<std::string> Request::named_format() const {
  return format_named_by(arguments_.text("output").value_or(""));
}

void Request::answer(Json result, const View& text, const std::vector<FileView>& files) {
  add_run_facts(result);
  View view = text;
  if (wants_json()) view = [&] { return readable_json(result); };
  for (const FileView& file : files) {
    if (file.extension == format_) view = file.view;
  }
  // The answer then goes to the terminal, in the form that it would have had there.
  if (output_.would_keep_the_earlier_file() && !arguments_.has("json")) view = text;
  output_.write(view());
  output_.commit();
}

void Request::add_run_facts(Json& result) const {
  Json run = result.value("run", Json::object());
  result.erase("run");
  const std::chrono::duration<double> elapsed = Budget::Clock::now() - started_;
  run["seconds"] = std::round(elapsed.count() * 1e4) / 1e4;
  run["threads"] = thread_count();
  if (has_read_a_game_file()) {
    run["rules"] = game_file_support()->ran_compiled() ? "compiled" : "interpreted";
  }
  result["run"] = std::move(run);
}

}  // namespace solve::tools
