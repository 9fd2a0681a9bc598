#include "solver/analysis/players/played_game.hpp"

#include "solver/odds/choices.hpp"

namespace solve {
namespace {

/// How far a ply has come. A state holds this in its last 32 bits, beside its position.
struct PlyStage {
  enum Kind : std::uint32_t { at_position, chosen, thrown, ended };

  static PlyStage of(const State& state) {
    const auto bits = static_cast<std::uint32_t>(state.words.back() >> 32);
    return {static_cast<Kind>(bits % 4), bits / 4};
  }
  State in(State state) const {
    state.words.back() = (state.words.back() & UINT32_MAX) | (4 * number + kind) << 32;
    return state;
  }

  Kind kind = at_position;
  /// The first branch of the choice or of the outcome. If the outcome ended the game, its Value.
  std::uint64_t number = 0;
};

State position_of(const State& state) { return PlyStage().in(state); }

/// The list lasts until the thread's next call.
const std::vector<odds::Branch>& branches_at(const odds::ChanceGame& game, const State& state) {
  thread_local std::vector<odds::Branch> branches;
  game.expand(position_of(state), branches);
  return branches;
}

}  // namespace

PlayedGame::PlayedGame(const odds::ChanceGame& game) : chance_(&game) {
  // The bit that says who moves may come after those of the key.
  if (game.traits().key_mask.words.back() >> 31 != 0)
    throw InputError("computer players need a game with chance to have positions under 480 bits");
}

std::optional<Value> PlayedGame::chance_result(const State& state) const {
  const PlyStage stage = PlyStage::of(state);
  if (stage.kind == PlyStage::ended) return static_cast<Value>(stage.number);
  if (stage.kind != PlyStage::at_position) return std::nullopt;
  thread_local std::vector<odds::Branch> branches;
  const std::optional<odds::GameEnd> end = chance_->expand(state, branches);
  return end ? std::optional(end->result) : std::nullopt;
}

void PlayedGame::chance_moves(const State& state, std::vector<Move>& moves) const {
  moves.clear();
  PlyStage stage = PlyStage::of(state);
  if (stage.kind == PlyStage::ended) return;
  const std::vector<odds::Branch>& branches = branches_at(*chance_, state);
  // A throw that is the only choice needs no move to choose it.
  if (stage.kind == PlyStage::at_position && branches.size() > 1 &&
      std::ranges::count(branches, true, &odds::Branch::starts_choice) == 1) {
    stage.kind = PlyStage::chosen;
  }
  // Whether a branch is the first of its choice, of its outcome, or of its move: by the stage.
  const auto starts = [&](std::size_t index, int level) {
    return index == branches.size() ||
           std::array{branches[index].starts_choice, branches[index].weight != 0, true}[level];
  };
  for (std::uint32_t index = stage.number; index < branches.size(); ++index) {
    if (!moves.empty() && stage.kind != PlyStage::at_position && starts(index, stage.kind - 1))
      return;
    if (!starts(index, stage.kind)) continue;
    const odds::Branch& branch = branches[index];
    const bool ends_ply = starts(index + 1, stage.kind);
    const std::uint32_t weight = stage.kind == PlyStage::chosen ? branch.weight : 0;
    Move& move = moves.emplace_back(
        Move{AnyMove::of(BranchMove{index, weight, ends_ply ? 1U : 0U}), branch.next, branch.turn});
    if (ends_ply && !branch.end) continue;
    const PlyStage next =
        ends_ply ? PlyStage{PlyStage::ended, static_cast<std::uint64_t>(branch.end->result)}
                 : PlyStage{static_cast<PlyStage::Kind>(stage.kind + 1), index};
    move.next = next.in(state);
    move.turn = Turn::stays;
  }
}

std::optional<Successor> PlayedGame::random_chance_move(const State& state, Random& random) const {
  thread_local std::vector<Move> all;
  chance_moves(state, all);
  if (all.empty()) return std::nullopt;
  return all[random_index(*this, all, random)];
}

State PlayedGame::after_throw(const State& position, std::size_t choice,
                              std::size_t outcome) const {
  const std::vector<odds::Branch>& branches = branches_at(*chance_, position);
  std::size_t index = 0;
  while (!branches.at(index).starts_choice || choice-- > 0) ++index;
  while (branches.at(index).weight == 0 || outcome-- > 0) ++index;
  return PlyStage{PlyStage::thrown, index}.in(position);
}

const GameInfo& PlayedGame::info() const {
  return plain_ != nullptr ? plain_->info() : chance_->info();
}

const Rules& PlayedGame::rules() const {
  return plain_ != nullptr ? plain_->rules() : chance_->rules();
}

State PlayedGame::start() const { return plain_ != nullptr ? plain_->start() : chance_->start(); }

std::string PlayedGame::format(const State& position) const {
  return plain_ != nullptr ? plain_->format(position) : chance_->format(position);
}

std::string PlayedGame::mover_name(const State& state) const {
  return plain_ != nullptr ? plain_->mover_name(state) : chance_->mover_name(position_of(state));
}

std::string PlayedGame::ending(const State& state) const {
  if (plain_ != nullptr) return plain_->ending(state);
  return PlyStage::of(state).kind == PlyStage::ended ? "" : chance_->ending(state);
}

std::string PlayedGame::move_name(const State& state, const Move& move) const {
  if (plain_ != nullptr) return plain_->move_name(state, move.move);
  std::uint32_t branch = move.move.as<BranchMove>().branch;
  for (const odds::NamedChoice& choice : odds::named_choices(*chance_, position_of(state))) {
    for (const odds::NamedOutcome& outcome : choice.outcomes) {
      if (branch < outcome.moves.size()) {
        if (ends_ply(move)) return outcome.moves[branch].notation;
        return weight(move) != 0 ? outcome.name : choice.name;
      }
      branch -= outcome.moves.size();
    }
  }
  throw std::logic_error("no such move");
}

State PlayedGame::least_image(const State& state) const {
  return plain_ != nullptr ? plain_->least_image(state) : state;
}

}  // namespace solve
