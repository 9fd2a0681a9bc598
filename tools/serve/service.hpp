// Answers the page of `serve`. The page keeps the game, so a question holds the `moves` played and
// the `rules` that were changed. serve.js asks them, and report/types.d.ts describes the answers.
#pragma once

#include "tools/cli/request.hpp"
#include "tools/serve/http.hpp"
#include "tools/serve/one_thread.hpp"
#include "tools/serve/thinker.hpp"

namespace solve::tools {

class Service {
 public:
  /// Throws InputError if the game cannot be made under the command line's options.
  Service(const Request& request, double seconds_to_think);

  /// The moves of --moves, with which the page starts.
  const History& opening() const { return opening_; }
  /// The command line's, completed from --position and --load.
  const Rules& first_rules() const { return first_rules_; }

  /// Never throws for a bad question or a mistake in the game: the reply says what is wrong.
  HttpReply answer(const std::string& name, const std::string& body);

 private:
  Json answer_json(const std::string& name, const Json& question);
  /// Empty for a built-in game.
  std::string file_text() const;
  /// Changes when the game file does.
  std::string revision() const;
  /// By the file as it is now, and the command line's options with these changes. --position holds
  /// only under those options, and --load only for that file too.
  std::shared_ptr<ServedGame> game_under(const Json& changes);

  const Request& request_;
  /// A game file is loaded anew for each thread that asks its rules, which would delay presses.
  OneThread rules_thread_;
  std::string first_text_;
  std::string text_;
  GameEntry entry_;
  Thinker thinker_;
  /// Without --moves.
  Arguments arguments_;
  std::shared_ptr<ServedGame> served_;
  Rules first_rules_;
  History opening_;
};

}  // namespace solve::tools
