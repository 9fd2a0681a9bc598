#include "tools/games/script/profile.hpp"

#include <cmath>
#include <limits>

#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

constexpr double profile_seconds = 5;

double share_of(const script::Profile& profile, const script::Profile::Line& line) {
  std::uint64_t all = 0;
  for (const script::Profile::Line& other : profile.lines) all += other.samples;
  return static_cast<double>(line.samples) / static_cast<double>(all);
}

std::string profile_text(const script::Profile& profile, const Rules& rules) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t longest_text = 72;
  std::string text = wrapped(
      fmt::format("In random games, the rules answered {} positions a second, {}.",
                  grouped(std::llround(static_cast<double>(profile.positions) / profile.seconds)),
                  profile.why_interpreted.empty() ? "as compiled code" : "with the interpreter"));
  if (!profile.why_interpreted.empty()) text += profile.why_interpreted + '\n';
  std::vector<Row> rows = {{"time", "line", ""}};
  for (const script::Profile::Line& line : profile.lines) {
    if (rows.size() > most_lines) break;
    rows.push_back({fmt::format("{:.0f}%", 100 * share_of(profile, line)),
                    std::to_string(line.number), printable(line.text.substr(0, longest_text))});
  }
  return text + (rows.size() > 1 ? '\n' + text_table(rows) : "") + rules_text(rules);
}

Exit show_profile(const script::GameFile& file, Request& request) {
  const script::Profile profile =
      file.profile(request.rules(), script::RulesMode::profiled, std::numeric_limits<int>::max(),
                   request.budget().seconds_left().value_or(profile_seconds), request.budget());
  Json json = new_result(file.info(), request.rules());
  put_engine(json, "profiler");
  json["why_interpreted"] =
      profile.why_interpreted.empty() ? Json() : Json(profile.why_interpreted);
  json["run"] = {{"positions", count_json(profile.positions)}, {"lines", Json::array()}};
  for (const script::Profile::Line& line : profile.lines) {
    json["run"]["lines"].push_back(
        {{"line", line.number}, {"share", share_of(profile, line)}, {"samples", line.samples}});
  }
  request.answer(std::move(json), [&] { return profile_text(profile, request.rules()); });
  return Exit::answered;
}

}  // namespace

Action profile_action(std::shared_ptr<const script::GameFile> file) {
  return {
      .name = "profile",
      .summary = "show which lines of the game file take the time",
      .order = 96,
      .examples = {"solve GAME profile"},
      .run = [file = std::move(file)](Request& request) { return show_profile(*file, request); }};
}

ConformanceCheck check_compiled_code(const script::GameFile& file, const Rules& rules,
                                     const Budget& budget) {
  constexpr int games = 20;
  constexpr double seconds = 3;
  ConformanceCheck check{"the hooks are compiled, and agree with the interpreter"};
  try {
    check.detail =
        file.profile(rules, script::RulesMode::audited, games, seconds, budget).why_interpreted;
    check.status =
        check.detail.empty() ? ConformanceCheck::Status::passed : ConformanceCheck::Status::skipped;
  } catch (const std::logic_error& failure) {
    check.detail = failure.what();
    check.status = ConformanceCheck::Status::failed;
  }
  return check;
}

}  // namespace solve::tools
