#include "games/script/engines/chance_file.hpp"

#include "games/script/game.hpp"
#include "solver/odds/chance_game.hpp"

namespace solve::script {
namespace {

/// Labels are never asked for here, so a move's label is 0 or 1. Any other is a mark: one of these
/// kinds, plus `mark_step` times a number. library/moves.lua has the same list.
enum Mark : Label {
  unnamed_throw = 2,
  named_throw,
  /// Its number is the weight.
  outcome_mark,
  throw_end,
  /// Its number is a Value, plus 4 times (the score + `score_offset`).
  game_end,
  mark_step = 8
};
constexpr int score_offset = 30'000;

odds::GameTraits traits_of(const GameInfo& info, const Script& script) {
  const Description& about = script.description();
  odds::GameTraits traits{{info.name, {}, script.source().digest()},
                          static_cast<odds::Goal>(about.goal),
                          about.players.size() == 1,
                          about.has_chance};
  for (const std::string& name : script.rules().names()) {
    traits.identity.rules.emplace_back(name, script.rules().text(name));
  }
  // The last bit says who moves, which makes no difference to a position that is seen from the
  // mover.
  const int bits = about.turn.empty() ? about.bits : about.bits - 1;
  for (int bit = 0; bit < bits; ++bit) traits.key_mask.words[bit / 64] |= 1ULL << bit % 64;
  traits.key_words = (bits + 63) / 64;
  return traits;
}

}  // namespace

template <std::size_t Words>
class ChanceFile final : public odds::ChanceGame {
  using Game = ScriptGame<Words>;
  using Position = typename Game::Position;

 public:
  ChanceFile(GameInfo info, std::unique_ptr<Script> script)
      : info_(std::move(info)), traits_(traits_of(info_, *script)), game_(std::move(script)) {}

  const GameInfo& info() const override { return info_; }
  const Rules& rules() const override { return game_.script_->rules(); }
  const odds::GameTraits& traits() const override { return traits_; }
  State start() const override { return State::of(game_.start()); }

  std::optional<odds::GameEnd> expand(const State& state,
                                      std::vector<odds::Branch>& branches) const override {
    Runner& runner = game_.script_->runner();
    const Ending ending =
        game_.answer(runner, own(state), asks_result | asks_moves, runner.scratch);
    branches.clear();
    if (ending.value()) return odds::GameEnd{*ending.value(), ending.margin};
    if (!read_branches(runner.scratch, branches)) {
      // Only the interpreter follows the order of the marks, and it names the mistake.
      names(state);
      throw std::logic_error("the interpreter accepts throws that are out of order");
    }
    return std::nullopt;
  }

  std::vector<odds::BranchName> names(const State& state) const override {
    std::vector<odds::BranchName> all;
    for (const Datum& parts : game_.call("branch_names", own(state), own(state)).items) {
      all.push_back({parts.items[0].text, parts.items[1].text, parts.items[2].text});
    }
    return all;
  }

  std::string format(const State& state) const override { return game_.format(own(state)); }
  State parse(std::string_view text) const override { return State::of(game_.parse(text)); }
  std::string respell_move(std::string_view text) const override {
    return game_.respell_move(text);
  }
  std::string draw(const State& state) const override { return game_.draw(own(state)); }
  std::string mover_name(const State& state) const override { return game_.mover_name(own(state)); }
  std::string ending(const State& state) const override { return game_.ending(own(state)); }
  Picture picture(const State& state) const override { return game_.picture(own(state)); }

 private:
  static Position own(const State& state) { return state.as<Position>(); }

  /// False unless each throw is closed, is in no other, and is named if it is not the only choice.
  bool read_branches(const MoveList& list, std::vector<odds::Branch>& branches) const {
    bool is_in_throw = false;
    bool has_unnamed_throw = false;
    bool starts_choice = true;
    int choices = 0;
    std::uint32_t weight = 0;
    for (std::size_t index = 0; index < list.size; ++index) {
      const Label label = list.labels[index];
      const Label kind = label % mark_step;
      const Label number = label / mark_step;
      if (kind == unnamed_throw || kind == named_throw) {
        if (std::exchange(is_in_throw, true)) return false;
        has_unnamed_throw = has_unnamed_throw || kind == unnamed_throw;
      } else if (kind == outcome_mark) {
        if (!is_in_throw || std::exchange(weight, number) != 0) return false;
      } else if (kind == throw_end) {
        if (!std::exchange(is_in_throw, false)) return false;
        starts_choice = true;
      } else {
        if (is_in_throw && starts_choice && weight == 0) return false;
        odds::Branch& branch = branches.emplace_back();
        branch.weight = is_in_throw ? std::exchange(weight, 0) : 1;
        branch.starts_choice = std::exchange(starts_choice, !is_in_throw);
        choices += branch.starts_choice ? 1 : 0;
        if (kind == game_end) {
          branch.end = {static_cast<Value>(number % 4),
                        static_cast<int>(number / 4) - score_offset};
        } else {
          branch.next = State::of(game_.handed_over(Game::next_at(list, index), label));
          branch.turn = turn_of(label);
        }
      }
    }
    return !is_in_throw && (choices == 1 || !has_unnamed_throw);
  }

  GameInfo info_;
  odds::GameTraits traits_;
  Game game_;
};

std::unique_ptr<odds::ChanceGame> chance_game_of(const GameInfo& info,
                                                 std::unique_ptr<Script> script) {
  switch (script->runner().interpreter().start().size()) {
    case 1:
      return std::make_unique<ChanceFile<1>>(info, std::move(script));
    case 2:
      return std::make_unique<ChanceFile<2>>(info, std::move(script));
    default:
      return std::make_unique<ChanceFile<8>>(info, std::move(script));
  }
}

}  // namespace solve::script
