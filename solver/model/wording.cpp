#include "solver/model/wording.hpp"

#include <algorithm>

#include "solver/text.hpp"

namespace solve {
namespace {

/// Takes the parts between the bars of the braces that `text` opens with. None if they never close.
std::vector<std::string_view> take_braces(std::string_view& text) {
  std::vector<std::string_view> parts;
  int depth = 0;
  for (std::size_t at = 0, first = 1; at < text.size(); ++at) {
    if (depth == 1 && (text[at] == '|' || text[at] == '}')) {
      parts.push_back(text.substr(first, at - first));
      first = at + 1;
    }
    depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
    // No rule text nests so deeply, and `worded` recurses once a level.
    if (depth > 8) break;
    if (depth > 0) continue;
    text.remove_prefix(at + 1);
    return parts;
  }
  return {};
}

std::string_view wording_for(const std::string& value, const std::vector<std::string_view>& parts) {
  if (parts.size() == 1) return value;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const std::size_t equals = parts[i].find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789,-");
    if (equals == std::string_view::npos || parts[i][equals] != '=') return parts[i];
    if (std::ranges::count(split(parts[i].substr(0, equals), ','), value) > 0) {
      return parts[i].substr(equals + 1);
    }
  }
  return "";
}

}  // namespace

std::string worded(std::string_view text, const Rules& rules) {
  const std::vector<std::string> names = rules.names();
  const auto opens_a_choice = [&](const std::string& name) {
    return text.starts_with('{' + name + '|') || text.starts_with('{' + name + '}');
  };
  std::string words;
  while (!text.empty()) {
    if (text.front() == '{' && std::ranges::any_of(names, opens_a_choice)) {
      if (const auto parts = take_braces(text); !parts.empty()) {
        words += worded(wording_for(rules.text(parts.front()), parts), rules);
        continue;
      }
    }
    words += text.front();
    text.remove_prefix(1);
  }
  return words;
}

std::string summary_of(const GameInfo& game) { return worded(game.summary, Rules(game.options)); }

std::string meaning_of(const Option& option, const Rules& rules) {
  return option.meaning.empty() ? option.help : worded(option.meaning, rules);
}

namespace {

/// "size 3", for each option that the name of the board does not settle.
std::vector<std::string> telling_options(const GameInfo& game, const Rules& rules) {
  std::vector<std::string> told;
  for (const Option& option : rules.options()) {
    const std::string& value = rules.text(option.name);
    const bool is_in_the_board = game.board.find('{' + option.name) != std::string::npos;
    const bool stands_for_the_board = game.board.empty() && option.numbers;
    if (is_in_the_board || (value == option.fallback && !stands_for_the_board)) continue;
    told.push_back(option.name + ' ' + value);
  }
  return told;
}

}  // namespace

std::string setting_of(const GameInfo& game, const Rules& rules) {
  std::string flags;
  for (const std::string& option : telling_options(game, rules)) flags += " --" + option;
  if (game.board.empty()) return flags.empty() ? "" : "with" + flags;
  return "on " + worded(game.board, rules) + (flags.empty() ? "" : ", with" + flags);
}

std::string title_of(const GameInfo& game, const Rules& rules) {
  std::string options;
  for (const std::string& option : telling_options(game, rules)) {
    options += (options.empty() ? " (" : ", ") + option;
  }
  return game.title + (game.board.empty() ? "" : " on " + worded(game.board, rules)) + options +
         (options.empty() ? "" : ")");
}

}  // namespace solve
