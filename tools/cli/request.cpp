#include "tools/cli/request.hpp"

#include <cmath>
#include <filesystem>

#include <fmt/format.h>

#include "solver/base/file.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/machine.hpp"
#include "tools/cli/progress.hpp"
#include "tools/views/json.hpp"

namespace solve::tools {
namespace {

constexpr double longest_time = 1e9;

std::uint64_t parse_memory(const std::string& typed) {
  constexpr std::string_view units = "kmgt";
  std::string text = lower_case(without_spaces(typed));
  for (const char suffix : {'b', 'i'}) {
    if (text.ends_with(suffix)) text.pop_back();
  }
  const std::size_t unit = text.empty() ? std::string::npos : units.find(text.back());
  if (unit != std::string::npos) text.pop_back();
  const double bytes = std::ldexp(parse_real(text).value_or(0), 10 * static_cast<int>(unit + 1));
  if (bytes >= 0x1p10 && bytes <= 0x1p60) return static_cast<std::uint64_t>(bytes);
  throw InputError(fmt::format("--memory takes a size of 1K or more, such as 512M or 4G, not {}",
                               in_quotes(typed)));
}

/// What a command writes must not replace its input, or its other output.
void require_separate_files(const Arguments& arguments) {
  for (const std::string written : {"output", "save"}) {
    const auto path = arguments.text(written);
    for (const std::string& other : arguments.file_flags()) {
      if (!path || path == "-" || other == written) continue;
      if (same_place(*arguments.text(other), *path)) {
        throw InputError(fmt::format("--{} would overwrite {}; this command uses the same file",
                                     written, in_quotes(*path)));
      }
    }
  }
}

}  // namespace

std::uint64_t memory_allowed(const Arguments& arguments) {
  const auto memory = arguments.text("memory");
  return memory ? parse_memory(*memory) : usable_memory() / 5 * 4;
}

Flags common_flags() {
  return {{"json", "", "write the result as JSON"},
          {.name = "output",
           .value = "FILE",
           .help = "write the result to FILE, whole or not at all",
           .letter = 'o'},
          {"threads", "N", "threads to use (default: all cores)"},
          {"memory", "SIZE", "memory to stay within, such as 4G (default: 80% of what is free)"},
          {"time", "SECONDS", "time to stay within"}};
}

Request::Request(const Catalog& catalog, const GameEntry* game, Rules rules, Arguments arguments,
                 Cluster* cluster)
    : catalog_(catalog),
      game_(game),
      rules_(std::move(rules)),
      arguments_(std::move(arguments)),
      output_(arguments_.text("output")) {
  require_separate_files(arguments_);
  budget_.memory = memory_allowed(arguments_);
  budget_.cluster = cluster;
  budget_.progress = show_progress;
  budget_ = fresh_budget();
}

Budget Request::fresh_budget() const {
  Budget budget = budget_;
  budget.deadline.reset();
  const auto seconds = arguments_.real("time", 0.001, longest_time);
  return seconds ? budget.within(*seconds) : budget;
}

Budget Request::timed_budget(double default_seconds) const {
  return budget_.deadline ? budget_ : budget_.within(default_seconds);
}

std::string Request::output_extension() const {
  return lower_case(
      std::filesystem::path(arguments_.text("output").value_or("")).extension().string());
}

bool Request::wants_json() const { return arguments_.has("json") || arguments_.has("output"); }

void Request::answer(Json result, const View& text, const std::vector<FileView>& files) {
  add_run_facts(result);
  View view = wants_json() ? readable_json : text;
  for (const FileView& file : files) {
    if (file.extension == output_extension()) view = file.view;
  }
  if (output_.would_keep_the_earlier_file()) {
    Output terminal;
    terminal.write((arguments_.has("json") ? View(readable_json) : text)(result));
    terminal.commit();
  }
  output_.write(view(result));
  output_.commit();
}

void Request::add_run_facts(Json& result) const {
  Json run = result.value("run", Json::object());
  result.erase("run");
  const std::chrono::duration<double> elapsed = Budget::Clock::now() - started_;
  run["seconds"] = std::round(elapsed.count() * 1e4) / 1e4;
  run["threads"] = thread_count();
  result["run"] = std::move(run);
}

}  // namespace solve::tools
