#include "solver/odds/rule_of_thumb.hpp"

#include <bit>
#include <numeric>

#include "solver/odds/iteration.hpp"

namespace solve::odds {
namespace {

/// The game in which one player has only the rule's moves. One more bit of a position says whether
/// that player is to move. A rule need not have the game's symmetry, so none is used.
class RuledGame final : public ChanceGame {
 public:
  RuledGame(const ChanceGame& game, const RuleOfThumb& rule)
      : game_(game), rule_(rule), features_(game.features()), traits_(game.traits()) {
    int bits = 0;
    for (const std::uint64_t word : traits_.key_mask.words) bits += std::popcount(word);
    // The bit after the key's may say who moves.
    flag_bit_ = bits + 1;
    if (flag_bit_ >= 8 * max_position_bytes) {
      throw InputError("the position leaves no room for the two bits that `explain` needs");
    }
    traits_.key_words = flag_bit_ / 64 + 1;
    traits_.key_mask.words.fill(UINT64_MAX);
  }

  State with_flag(State state, bool follows_rule) const {
    state.words[flag_bit_ / 64] &= ~(1ULL << flag_bit_ % 64);
    state.words[flag_bit_ / 64] |= std::uint64_t{follows_rule} << flag_bit_ % 64;
    return state;
  }

  const GameInfo& info() const override { return game_.info(); }
  const Rules& rules() const override { return game_.rules(); }
  const GameTraits& traits() const override { return traits_; }
  State start() const override { return game_.start(); }

  std::optional<GameEnd> expand(const State& state, std::vector<Branch>& branches) const override {
    const State own = with_flag(state, false);
    const bool follows_rule = own != state;
    if (const auto end = game_.expand(own, branches)) return end;
    if (follows_rule) follow_rule(game_.as_shown(own), branches);
    for (Branch& branch : branches) {
      const bool stays = traits_.is_for_one || branch.turn == Turn::stays;
      branch.next = with_flag(branch.next, follows_rule == stays);
    }
    return std::nullopt;
  }

  std::vector<BranchName> names(const State& /*state*/) const override {
    throw std::logic_error("the moves of a rule of thumb have no names");
  }
  std::string format(const State& state) const override {
    return game_.format(with_flag(state, false));
  }
  State parse(std::string_view text) const override { return game_.parse(text); }
  std::string respell_move(std::string_view text) const override {
    return game_.respell_move(text);
  }
  std::string draw(const State& state) const override {
    return game_.draw(with_flag(state, false));
  }
  std::string mover_name(const State& state) const override {
    return game_.mover_name(with_flag(state, false));
  }
  std::string ending(const State& state) const override {
    return game_.ending(with_flag(state, false));
  }
  Picture picture(const State& state) const override {
    return game_.picture(with_flag(state, false));
  }

 private:
  std::size_t pick(const State& shown, std::span<const Alternative> alternatives) const {
    std::vector<std::uint32_t> kept(alternatives.size());
    std::iota(kept.begin(), kept.end(), 0);
    apply_rule(rule_, features_, shown, alternatives, kept);
    return kept.front();
  }

  void follow_rule(const State& shown, std::vector<Branch>& branches) const {
    std::vector<Alternative> alternatives;
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < branches.size(); ++i) {
      const Branch& branch = branches[i];
      if (branch.starts_choice) {
        starts.push_back(i);
        alternatives.push_back(branch.is_thrown ? Alternative() : alternative_of(game_, branch));
      }
      if (branch.is_thrown && branch.weight != 0) ++alternatives.back().outcomes;
    }
    starts.push_back(branches.size());
    const std::size_t choice = pick(shown, alternatives);
    std::size_t size = 0;
    for (std::size_t first = starts[choice], end = 0; first < starts[choice + 1]; first = end) {
      alternatives.clear();
      for (end = first; end == first || (end < branches.size() && branches[end].weight == 0);
           ++end) {
        alternatives.push_back(alternative_of(game_, branches[end]));
      }
      Branch move = branches[first + pick(shown, alternatives)];
      move.weight = branches[first].weight;
      move.starts_choice = size == 0;
      branches[size++] = move;
    }
    branches.resize(size);
  }

  const ChanceGame& game_;
  const RuleOfThumb& rule_;
  std::vector<Feature> features_;
  GameTraits traits_;
  std::size_t flag_bit_;
};

}  // namespace

Alternative alternative_of(const ChanceGame& game, const Branch& branch) {
  return {0, branch.turn == Turn::stays, game.as_shown(branch.next)};
}

void apply_preference(const Preference& line, const std::vector<Feature>& features,
                      std::span<const Alternative> alternatives, std::vector<std::uint32_t>& kept) {
  using Of = Preference::Of;
  const auto amount = [&](std::uint32_t place) -> std::optional<std::int64_t> {
    const Alternative& own = alternatives[place];
    const int sign = line.wants_most ? 1 : -1;
    if (line.of == Of::order) return sign * std::int64_t{place};
    if (line.of == Of::throwing) return own.outcomes > 0 ? sign : 0;
    if ((line.of == Of::outcomes) != (own.outcomes > 0)) return std::nullopt;
    if (line.of == Of::outcomes) return sign * own.outcomes;
    if (line.of == Of::moving_again) return own.moves_again ? sign : 0;
    return sign * features[line.feature].in(own.next);
  };
  std::int64_t best = INT64_MIN;
  for (const std::uint32_t place : kept) best = std::max(best, amount(place).value_or(best));
  std::erase_if(kept, [&](std::uint32_t place) { return amount(place).value_or(best) < best; });
}

bool condition_holds(const Preference& line, const std::vector<Feature>& features,
                     const State& shown) {
  if (!line.condition) return true;
  const int value = features[line.condition->feature].in(shown);
  return line.condition->is_at_least ? value >= line.condition->bound
                                     : value <= line.condition->bound;
}

void apply_rule(std::span<const Preference> rule, const std::vector<Feature>& features,
                const State& shown, std::span<const Alternative> alternatives,
                std::vector<std::uint32_t>& kept) {
  for (const Preference& line : rule) {
    if (kept.size() == 1) return;
    if (condition_holds(line, features, shown))
      apply_preference(line, features, alternatives, kept);
  }
}

Interval other_chance(Interval chance) {
  return {0 - plus_rounded_up(chance.high, -1), plus_rounded_up(-chance.low, 1)};
}

std::optional<Interval> odds_of_rule(const ChanceGame& game, const State& root, bool moves_first,
                                     const RuleOfThumb& rule, double precision,
                                     const Budget& budget) {
  const RuledGame ruled(game, rule);
  const State start = ruled.with_flag(root, moves_first);
  try {
    const OddsSolver solver(ruled, start, {.precision = precision}, budget);
    if (!solver.is_complete()) throw was_interrupted() ? Budget::interruption() : Budget::time_up();
    return moves_first ? solver.bounds_of(start) : other_chance(solver.bounds_of(start));
  } catch (const EndlessGame&) {
    return std::nullopt;
  }
}

}  // namespace solve::odds
