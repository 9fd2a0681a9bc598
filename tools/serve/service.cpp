#include "tools/serve/service.hpp"

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/overdue.hpp"
#include "solver/text.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {
namespace {

/// The rest is for the threads that answer the page, each of which has its own copy of the rules.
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
      entry_(request.game()),
      thinker_(session_budget(request), seconds_to_think) {
  game_under(Json::object());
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
  const std::scoped_lock lock(mutex_);
  if (std::string text = file_text(); text != text_ || !served_) {
    if (!entry_.path.empty()) entry_ = game_file_support()->read(entry_.path, text);
    text_ = std::move(text);
    served_.reset();
  }
  if (!is_two_player(entry_)) {
    throw InputError("the file is now a game with chance or for one, which serve cannot play");
  }
  // An option that the file no longer has is dropped.
  Rules rules(entry_.info.options);
  const std::vector<std::string> at_the_start = request_.rules().names();
  for (const std::string& name : rules.names()) {
    if (changes.contains(name)) {
      rules.set(name, text_in(changes[name], "an option's value"));
    } else if (std::ranges::count(at_the_start, name) > 0 && request_.rules().was_set(name)) {
      rules.set(name, request_.rules().text(name));
    }
  }
  if (!served_ || served_->game().rules() != rules) {
    served_ = std::make_shared<ServedGame>(entry_, rules);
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
  const std::shared_ptr<ServedGame> served = game_under(member_of(question, "rules"));
  if (name == "line") {
    Json json = served->line_json(moves);
    json["revision"] = seen;
    return json;
  }
  const History history = served->history(moves);
  if (history.moves.size() < moves.size()) {
    throw InputError(fmt::format("move {}, {}, is not legal", history.moves.size() + 1,
                                 in_quotes(moves[history.moves.size()])));
  }
  if (served->game().result(history.now())) throw InputError("the game is over");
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
