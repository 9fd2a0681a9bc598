#include "solver/rules.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve {

Option Option::choice(std::string name, std::vector<std::string> words, std::string help) {
  std::string fallback = words.at(0);
  return {std::move(name), std::move(fallback), std::move(words), std::nullopt, std::move(help)};
}

Option Option::number(std::string name, int fallback, Range range, std::string help,
                      std::vector<std::string> words) {
  return {std::move(name), std::to_string(fallback), std::move(words), range, std::move(help)};
}

std::string Option::values() const {
  std::vector<std::string> parts = words;
  if (numbers) parts.insert(parts.begin(), fmt::format("{}..{}", numbers->least, numbers->most));
  return fmt::to_string(fmt::join(parts, "|"));
}

std::string Option::checked(std::string_view text) const {
  std::string word = lower_case(trimmed(text));
  if (std::ranges::find(words, word) != words.end()) return word;
  if (!numbers) throw InputError(unknown_name(fmt::format("--{} value", name), text, words));
  const auto number = parse_integer(word);
  if (number && *number >= numbers->least && *number <= numbers->most) {
    return std::to_string(*number);
  }
  throw InputError(fmt::format("--{} takes a whole number from {} to {}{}, not {}", name,
                               numbers->least, numbers->most,
                               words.empty() ? "" : " or " + listed(words), in_quotes(text)));
}

Rules::Rules(std::vector<Option> options)
    : options_(std::move(options)), was_set_(options_.size()) {
  for (const Option& option : options_) values_.push_back(option.fallback);
}

std::vector<std::string> Rules::names() const {
  std::vector<std::string> names;
  names.reserve(options_.size());
  for (const Option& option : options_) names.push_back(option.name);
  return names;
}

Rules& Rules::set(std::string_view name, std::string_view text) {
  const std::size_t index = index_of(name);
  values_[index] = options_[index].checked(text);
  was_set_[index] = true;
  return *this;
}

Rules& Rules::set(std::string_view name, int number) { return set(name, std::to_string(number)); }

void Rules::imply(std::string_view name, std::string_view text, std::string_view source) {
  if (was_set(name) && this->text(name) != option(name).checked(text)) {
    throw InputError(fmt::format("{0} is for --{1} {2}, which contradicts --{1} {3}", source, name,
                                 text, this->text(name)));
  }
  set(name, text);
}

int Rules::number(std::string_view name) const { return std::stoi(text(name)); }

std::string Rules::as_flags() const {
  std::vector<std::string> flags;
  flags.reserve(options_.size());
  for (const Option& option : options_) {
    flags.push_back(fmt::format("--{} {}", option.name, text(option.name)));
  }
  return fmt::to_string(fmt::join(flags, " "));
}

std::size_t Rules::index_of(std::string_view name) const {
  const auto found = std::ranges::find(options_, lower_case(trimmed(name)), &Option::name);
  if (found == options_.end()) throw InputError(unknown_name("rule option", name, names()));
  return found - options_.begin();
}

int Rules::word_index(std::string_view name) const {
  const auto& words = option(name).words;
  return static_cast<int>(std::ranges::find(words, text(name)) - words.begin());
}

}  // namespace solve
