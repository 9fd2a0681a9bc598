#include "games/script/engines/deals.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "games/script/script.hpp"
#include "solver/bits.hpp"

namespace solve::script {

Deals::Deals(const Source& source, const Rules& rules)
    : script_(std::make_unique<Script>(source, rules, RulesMode::interpreted)) {
  for (const Datum& pile : script_->runner().interpreter().call("piles").items) {
    std::vector<int>& kinds = first_.emplace_back();
    for (const Datum& kind : pile.items) kinds.push_back(kind.number);
    std::ranges::sort(kinds);
  }
}

Deals::~Deals() = default;

std::optional<std::uint64_t> Deals::count() const {
  Uint128 count = 1;
  for (const std::vector<int>& kinds : first_) {
    for (std::size_t size = 1, alike = 0; size <= kinds.size(); ++size) {
      alike = size > 1 && kinds[size - 1] == kinds[size - 2] ? alike + 1 : 1;
      count = count * size / alike;
      if (count > INT64_MAX) return std::nullopt;
    }
  }
  return count;
}

bool Deals::advance(Deal& deal) {
  return std::ranges::any_of(
      deal, [](std::vector<int>& kinds) { return std::ranges::next_permutation(kinds).found; });
}

std::optional<State> Deals::start_of(const Deal& deal) const {
  std::string text;
  for (const std::vector<int>& kinds : deal) text += fmt::format("{} ", fmt::join(kinds, " "));
  return start_from("listed_deal", text);
}

State Deals::random_start(std::uint64_t number) const {
  return *start_from("numbered_deal", std::to_string(number));
}

std::optional<State> Deals::start_from(const char* function, const std::string& text) const {
  Interpreter& lua = script_->runner().interpreter();
  try {
    const Datum words = lua.call(function, text);
    if (!words.exists) return std::nullopt;
    State state;
    std::ranges::copy(lua.position_in(words), state.words.begin());
    return state;
  } catch (const ScriptError& error) {
    throw script_->source().fault(error.line, error.what(), "while dealing");
  }
}

}  // namespace solve::script
