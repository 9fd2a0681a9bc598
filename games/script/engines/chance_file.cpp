#include "games/script/engines/chance_file.hpp"

#include <fmt/format.h>

#include "games/script/game.hpp"
#include "solver/odds/chance_game.hpp"
#include "solver/text.hpp"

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
  using Step = odds::KeyedBranches::Step;

 public:
  ChanceFile(GameInfo info, std::unique_ptr<Script> script)
      : info_(std::move(info)), traits_(traits_of(info_, *script)), game_(std::move(script)) {}

  const GameInfo& info() const override { return info_; }
  const Rules& rules() const override { return game_.script_->rules(); }
  const odds::GameTraits& traits() const override { return traits_; }
  State start() const override { return State::of(game_.start()); }

  std::optional<odds::GameEnd> expand(const State& state,
                                      std::vector<odds::Branch>& branches) const override {
    branches.clear();
    return visit_branches(own(state), [&](const Step& step, const Position& left) {
      const State next = step.end ? State() : State::of(handed_over(left, step));
      branches.push_back(
          {next, step.turn, step.end, step.weight, step.starts_choice, step.is_thrown});
    });
  }

  State key(State state) const override { return State::of(key_of(own(state))); }

  std::optional<odds::GameEnd> expand_to_keys(const State& state, bool checks_symmetry,
                                              odds::KeyedBranches& out) const override {
    if (checks_symmetry) check_symmetry(own(state));
    return visit_branches(own(state), [&](const Step& step, const Position& left) {
      // Copying the whole would read the step before its fields have been stored, which stalls.
      Step& copy = out.steps.emplace_back();
      copy.weight = step.weight;
      copy.turn = step.turn;
      copy.starts_choice = step.starts_choice;
      copy.is_thrown = step.is_thrown;
      if (step.end) {
        copy.end = step.end;
        return;
      }
      const Position next = key_of(handed_over(left, step));
      for (std::size_t i = 0; i < Words && i < traits_.key_words; ++i) out.keys.push_back(next[i]);
    });
  }

  std::vector<odds::BranchName> names(const State& state) const override {
    std::vector<odds::BranchName> all;
    for (const Datum& parts : game_.call("branch_names", own(state), own(state)).items) {
      all.push_back({parts.items[0].text, parts.items[1].text, parts.items[2].text});
    }
    return all;
  }

  std::vector<odds::Feature> features() const override {
    std::vector<odds::Feature> all;
    for (const Datum& one : game_.call("features", game_.start(), game_.start()).items) {
      odds::Feature& feature = all.emplace_back(odds::Feature{printable(one["name"].text)});
      for (const Datum& offset : one["offsets"].items) feature.offsets.push_back(offset.number);
      feature.width = one["width"].number;
      feature.least = one["least"].number;
      if (one["code"].exists) feature.code = one["code"].number;
      feature.is_flag = one["is_flag"].exists;
    }
    return all;
  }
  State as_shown(const State& state) const override {
    return State::of(game_.other_view(own(state)));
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

  Position key_of(const Position& position) const {
    return game_.symmetry_count() == 1 ? game_.search_key(position) : game_.key(position);
  }
  Position handed_over(const Position& left, const Step& step) const {
    return game_.handed_over(left, step.turn == Turn::stays ? 1 : 0);
  }

  /// Calls visit(step, the position as the hook left it) for each branch, or gives the game's end.
  template <class Visit>
  std::optional<odds::GameEnd> visit_branches(const Position& position, Visit visit) const {
    Runner& runner = game_.script_->runner();
    const Ending ending = game_.answer(runner, position, asks_result | asks_moves, runner.scratch);
    if (ending.value()) return odds::GameEnd{*ending.value(), ending.margin};
    if (!read_branches(runner.scratch, visit)) {
      // Only the interpreter follows the order of the marks, and it names the mistake.
      names(State::of(position));
      throw std::logic_error("the interpreter accepts throws that are out of order");
    }
    return std::nullopt;
  }

  /// False unless each throw is closed, is in no other, and is named if it is not the only choice.
  template <class Visit>
  static bool read_branches(const MoveList& list, Visit visit) {
    bool is_in_throw = false;
    bool has_unnamed_throw = false;
    bool starts_choice = true;
    int choices = 0;
    std::uint32_t weight = 0;
    for (std::size_t index = 0; index < list.size; ++index) {
      const Label label = list.labels[index];
      const Label kind = label % mark_step;
      const Label number = label / mark_step;
      if (kind < unnamed_throw || kind == game_end) {
        if (is_in_throw && starts_choice && weight == 0) return false;
        const std::uint32_t own_weight = is_in_throw ? std::exchange(weight, 0) : 1;
        const bool is_first = std::exchange(starts_choice, !is_in_throw);
        choices += is_first ? 1 : 0;
        if (kind == game_end) {
          const odds::GameEnd end{static_cast<Value>(number % 4),
                                  static_cast<int>(number / 4) - score_offset};
          visit(Step{end, own_weight, Turn::passes, is_first, is_in_throw}, Position());
        } else {
          visit(Step{{}, own_weight, turn_of(label), is_first, is_in_throw},
                Game::next_at(list, index));
        }
      } else if (kind == outcome_mark) {
        if (!is_in_throw || std::exchange(weight, number) != 0) return false;
      } else if (kind == throw_end) {
        if (!std::exchange(is_in_throw, false)) return false;
        starts_choice = true;
      } else {
        if (std::exchange(is_in_throw, true)) return false;
        has_unnamed_throw = has_unnamed_throw || kind == unnamed_throw;
      }
    }
    return !is_in_throw && (choices == 1 || !has_unnamed_throw);
  }

  /// A hash of a position's branches that does not depend on their order, at any of the three
  /// levels. It is a sum of the hashes of sums.
  struct BranchHash {
    static std::uint64_t of(std::uint64_t a, std::uint64_t b) {
      return hash_words(std::array{std::uint64_t{1}, a, b});
    }
    static std::uint64_t of(const odds::GameEnd& end) {
      return of(2 + static_cast<int>(end.result), end.score);
    }
    void add(const Step& step, const Position& left) {
      if (step.weight != 0) close(step.starts_choice);
      if (step.weight != 0) weight = step.weight;
      moves += step.end ? of(*step.end) : of(step.turn == Turn::stays ? 1 : 0, hash_words(left));
    }
    std::uint64_t close(bool ends_choice) {
      outcomes += of(weight, std::exchange(moves, 0));
      if (ends_choice) choices += of(0, std::exchange(outcomes, 0));
      return choices;
    }

    std::uint64_t weight = 0;
    std::uint64_t moves = 0;
    std::uint64_t outcomes = 0;
    std::uint64_t choices = 0;
  };

  /// Runs the rules on each image of the position, and compares.
  void check_symmetry(const Position& position) const {
    const ImageTable<Words>& symmetries = game_.symmetries_;
    if (symmetries.size() == 1) return;
    typename Game::Images images;
    typename Game::Images after;
    symmetries.all_images(position, images);
    std::vector<BranchHash> expected(symmetries.size());
    const auto end = visit_branches(position, [&](const Step& step, const Position& left) {
      if (!step.end) symmetries.images_after(position, images, left, after);
      for (std::size_t map = 0; map < expected.size(); ++map) expected[map].add(step, after[map]);
    });
    for (std::size_t map = 1; map < expected.size(); ++map) {
      BranchHash found;
      const auto image_end = visit_branches(
          images[map], [&](const Step& step, const Position& left) { found.add(step, left); });
      if ((end ? BranchHash::of(*end) : expected[map].close(true)) ==
          (image_end ? BranchHash::of(*image_end) : found.close(true))) {
        continue;
      }
      throw game_.script_->source().fault(
          game_.about_.symmetry_line,
          fmt::format("the rules do not have this symmetry: the position and its image {}",
                      end || image_end ? "do not end alike" : "have other moves or throws"),
          fmt::format("in the position \"{}\", whose image is \"{}\"", game_.board_text(position),
                      game_.board_text(images[map])));
    }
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
