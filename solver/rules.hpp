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

  /// The first word is the default.
  static Option choice(std::string name, std::vector<std::string> words, std::string help);
  static Option number(std::string name, int fallback, Range range, std::string help,
                       std::vector<std::string> words = {});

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

/// What a game says about itself before any rules are chosen.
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
};

}  // namespace solve
