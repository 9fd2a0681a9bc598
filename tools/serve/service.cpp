#include "tools/serve/service.hpp"

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/overdue.hpp"
#include "solver/text.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {
namespace {

/// The rest is for the threads that answer the page.
constexpr double memory_share_for_thinking = 0.75;

/// --time is for each of the computer's answers, and the session has no end.
Budget session_budget(const Request& request) {
  const Budget budget =
      Budget{.memory = request.budget().memory}.portion(memory_share_for_thinking);
  set_latest_budget(budget);
  return budget;
}

std::string text_in(const Json& value, std::string_view what) {
  if (!value.is_string()) throw InputError(fmt::format("{} should be a string", what));
  return value.get<std::string>();
}

const Json& member_of(const Json& question, const char* key) {
  static const Json missing;
  return question.contains(key) ? question[key] : missing;
}

std::vector<std::string> moves_in(const Json& question) {
  const Json& moves = member_of(question, "moves");
  if (!moves.is_array()) throw InputError("\"moves\" should be a list of the moves played");
  std::vector<std::string> names;
  for (const Json& move : moves) names.push_back(text_in(move, "each move"));
  return names;
}

HttpReply error_reply(int status, const std::string& message) {
  return {.status = status, .body = compact_json({{"error", message}})};
}

}  // namespace

Service::Service(const Request& request, double seconds_to_think)
    : request_(request),
      first_text_(file_text()),
      entry_(request.game()),
      thinker_(session_budget(request), seconds_to_think) {
  GivenLine given(entry_, request.rules(), request.arguments(), thinker_.budget());
  arguments_ = std::move(given.arguments);
  first_rules_ = given.game->rules();
  opening_ = std::move(given.history);
  rules_thread_.run([this] { game_under(Json::object()); });
}

std::string Service::file_text() const {
  const std::string& path = request_.game().path;
  return path.empty() ? "" : read_text_file(path, game_file_support()->most_bytes);
}

std::string Service::revision() const {
  try {
    return std::to_string(std::hash<std::string>()(file_text()));
  } catch (const InputError&) {
    return "unreadable";
  }
}

std::shared_ptr<ServedGame> Service::game_under(const Json& changes) {
  if (!changes.is_null() && !changes.is_object()) throw InputError("\"rules\" should be an object");
  if (std::string text = file_text(); text != text_ || !served_) {
    if (!entry_.path.empty()) entry_ = game_file_support()->read(entry_.path, text);
    text_ = std::move(text);
    served_.reset();
  }
  // An option that the file no longer has is dropped.
  Rules rules(entry_.info.options);
  const std::vector<std::string> at_the_start = first_rules_.names();
  for (const std::string& name : rules.names()) {
    if (std::ranges::count(at_the_start, name) == 0 || !first_rules_.was_set(name)) continue;
    if (!changes.contains(name)) rules.set(name, first_rules_.text(name));
  }
  bool is_changed = false;
  for (const std::string& name : rules.names()) {
    if (!changes.contains(name)) continue;
    rules.set(name, text_in(changes[name], "an option's value"));
    is_changed = is_changed || std::ranges::count(at_the_start, name) == 0 ||
                 rules.text(name) != first_rules_.text(name);
  }
  if (!served_ || served_->game().rules() != rules) {
    Arguments arguments = arguments_;
    if (is_changed) arguments.remove("position");
    if (is_changed || text_ != first_text_) arguments.remove("load");
    served_ = std::make_shared<ServedGame>(entry_, rules, arguments, thinker_.budget());
  }
  return served_;
}

Json Service::answer_json(const std::string& name, const Json& question) {
  if (!question.is_object()) throw InputError("a request should be a JSON object");
  if (name == "revision") return {{"revision", revision()}};
  if (name == "cancel") {
    thinker_.cancel();
    return {{"cancelled", true}};
  }
  if (name != "line" && name != "reply" && name != "hints") {
    throw InputError(fmt::format("there is no request named {}", in_quotes(name)));
  }
  const std::vector<std::string> moves = moves_in(question);
  // Read first, so that a change during the answer shows as a new revision.
  const std::string seen = revision();
  std::shared_ptr<ServedGame> served;
  Json line;
  History history;
  rules_thread_.run([&] {
    served = game_under(member_of(question, "rules"));
    if (name == "line") {
      line = served->line_json(moves);
    } else {
      history = served->unfinished_history(moves);
    }
  });
  if (name == "line") {
    line["revision"] = seen;
    return line;
  }
  if (name == "hints") return thinker_.hints(served, history);
  return thinker_.reply(served, history,
                        Player::named(text_in(member_of(question, "opponent"), "\"opponent\"")));
}

HttpReply Service::answer(const std::string& name, const std::string& body) {
  try {
    HttpReply reply;
    with_shortage_reported(
        [&] { reply.body = compact_json(answer_json(name, Json::parse(body, nullptr, false))); });
    return reply;
  } catch (const InputError& error) {
    return error_reply(400, error.what());
  } catch (const ResourceError& error) {
    return error_reply(503, error.what());
  } catch (const std::exception& error) {
    return error_reply(500, std::string("internal fault: ") + error.what());
  }
}

}  // namespace solve::tools
