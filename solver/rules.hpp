// Rule options, declared once as data. The command line, JSON, sweeps, claim files and table
// headers all read this one declaration.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solve {

/// One option. Its values are some words, a range of whole numbers, or both.
struct Option {
  struct Range {
    int least;
    int most;
  };

  std::string name;
  std::string fallback;
  std::vector<std::string> words;
  std::optional<Range> numbers;
  std::string help;
  /// What the chosen value means, where the help speaks of all. It is worded like a GameInfo's
  /// texts.
  std::string meaning{};

  /// The first word is the default.
  static Option choice(std::string name, std::vector<std::string> words, std::string help);
  static Option number(std::string name, int fallback, Range range, std::string help,
                       std::vector<std::string> words = {});

  Option with_meaning(std::string text) const {
    Option option = *this;
    option.meaning = std::move(text);
    return option;
  }

  /// "square|triangle", "0..7|any".
  std::string values() const;
  /// The value as results spell it. Throws InputError if the option does not take it.
  std::string checked(std::string_view text) const;
};

/// A value for every option of one game.
class Rules {
 public:
  Rules() = default;
  explicit Rules(std::vector<Option> options);

  const std::vector<Option>& options() const { return options_; }
  std::vector<std::string> names() const;

  /// Letter case and stray spaces do not matter. Throws InputError for a bad name or value.
  Rules& set(std::string_view name, std::string_view text);
  Rules& set(std::string_view name, int number);
  /// Sets what a position, or another source, shows about an option. Throws InputError if it was
  /// set otherwise.
  void imply(std::string_view name, std::string_view text,
             std::string_view source = "the position");

  const Option& option(std::string_view name) const { return options_[index_of(name)]; }
  const std::string& text(std::string_view name) const { return values_[index_of(name)]; }
  bool was_set(std::string_view name) const { return was_set_[index_of(name)]; }
  /// For an option whose value is not one of its words.
  int number(std::string_view name) const;
  /// For an enumeration that lists the option's words in their order.
  template <class Enum>
  Enum choice(std::string_view name) const {
    return static_cast<Enum>(word_index(name));
  }

  /// "--board square --size 4 ...", every option included.
  std::string as_flags() const;

  friend bool operator==(const Rules& a, const Rules& b) { return a.values_ == b.values_; }

 private:
  std::size_t index_of(std::string_view name) const;
  int word_index(std::string_view name) const;

  std::vector<Option> options_;
  std::vector<std::string> values_;
  std::vector<bool> was_set_;
};

/// What a game says about itself before any rules are chosen. In the summary, the rules and the
/// board, "{size}" stands for that option's value, and "{play|misere=loses|wins}" for the wording
/// that lists the value, or else for the one that lists none.
struct GameInfo {
  /// As typed on the command line.
  std::string name;
  /// As written in a sentence.
  std::string title;
  /// One line.
  std::string summary;
  std::vector<Option> options{};
  /// The rules and the notation, for `solve GAME rules`.
  std::string rules_text{};
  /// For titles, where it follows "on", as in "the {size}×{size} board".
  std::string board{};
};

}  // namespace solve
