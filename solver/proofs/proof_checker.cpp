// The check of a proof; fact_checker.cpp has that of a lemma that uses facts. It asks the game for
// results, legal moves and mirror images, and for its shelter if the proof uses a haven. It uses no
// table, no key and no part of the search. The game checks a declared symmetry at every step,
// finished ones too, so a claim holds of its images.
//
// A win is proved by induction on the plies left, which fall with each move, so a cycle cannot
// pass. Holding needs no such count: every move that can be played leads to a position that has a
// step too, and no step is a lost game.
#include "solver/proofs/proof_checker.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "solver/model/and_or_map.hpp"
#include "solver/proofs/fact_checker.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

class ProofChecker {
 public:
  ProofChecker(const AnyGame& game, ProofReader& reader, const Budget& budget)
      : game_(game), reader_(reader), budget_(budget) {}

  CheckedProof check() {
    checked_.value = reader_.header().value;
    if (check_lemmas().value() != checked_.value) {
      throw BadProof(fmt::format("its lemmas do not add up to the {} that its header claims",
                                 name_of(checked_.value)));
    }
    checked_.positions =
        claims_[0].size() + claims_[1].size() + (with_facts_ ? with_facts_->claims() : 0);
    return checked_;
  }

  Verdict check_lemmas() {
    const State root = reader_.position(game_, reader_.header().root);
    Verdict verdict;
    for (auto section = reader_.next_section(); section != ProofReader::Section::end;
         section = reader_.next_section()) {
      if (section == ProofReader::Section::haven) {
        check_haven();
        continue;
      }
      const Lemma lemma = reader_.lemma(game_);
      check_lemma(lemma);
      if (lemma.root.state != root) continue;
      const Value ours = lemma.goal == Goal::win ? Value::win : Value::draw;
      if (lemma.root.our_turn) verdict.at_least = std::max(verdict.at_least, ours);
      if (!lemma.root.our_turn) verdict.at_most = std::min(verdict.at_most, opposite(ours));
      if (lemma.goal == Goal::win) checked_.within_plies = lemma.plies;
    }
    return verdict;
  }

 private:
  /// A position that awaits its step. For a win, we must win within `plies`.
  struct Obligation {
    AndOrNode at;
    int plies;
  };

  void check_lemma(const Lemma& lemma) {
    ++checked_.lemmas;
    if (lemma.uses_facts) return check_with_facts(lemma.root);
    for (obligations_ = {{lemma.root, lemma.plies}}; !obligations_.empty();) {
      const Obligation owed = obligations_.back();
      obligations_.pop_back();
      if (const char* fault = follow(reader_.next_step(), owed, lemma.goal)) {
        throw BadProof(fmt::format("lemma {}, step {}, at {}: {}", checked_.lemmas, reader_.steps(),
                                   in_quotes(game_.format(owed.at.state)), fault));
      }
      if (reader_.steps() % 1024 == 0) check_budget();
    }
  }

  void check_with_facts(const AndOrNode& root) {
    if (!game_.draw_facts()) throw BadProof("it uses facts that these rules do not offer");
    if (!with_facts_) with_facts_.emplace(game_);
    checked_.uses_facts = true;
    const auto next_step = [&](const AndOrNode& /*at*/) {
      if (reader_.steps() % 65'536 == 0) check_budget();
      return reader_.next_step();
    };
    try {
      with_facts_->check(root, next_step, budget_);
    } catch (const BadProof& fault) {
      throw BadProof(
          fmt::format("lemma {}, step {}, {}", checked_.lemmas, reader_.steps(), fault.what()));
    }
  }

  /// Returns what is wrong with the step, or null. Adds the obligations that the step leaves.
  const char* follow(const ProofStep& step, Obligation owed, Goal goal) {
    using Kind = ProofStep::Kind;
    const AndOrNode& at = owed.at;
    AndOrMap& claims = claims_[static_cast<int>(goal)];
    if (step.kind == Kind::claimed) {
      const std::optional<int> claim = claims.find(least_image(game_, at));
      if (!claim) return "no earlier step claims this position";
      const bool is_in_time = goal == Goal::hold || *claim <= owed.plies;
      return is_in_time ? nullptr : "the win that it cites takes too long, or is a cycle";
    }
    if (const auto result = our_result(game_, at)) {
      if (!meets(*result, goal)) return "the game ends here, and not as the proof needs";
      return step.kind == Kind::finished ? nullptr : "the proof plays on after the game's end";
    }
    if (step.kind == Kind::finished) return "the game is not over";
    if (step.kind == Kind::in_haven) {
      if (goal == Goal::win) return "a haven is no win";
      return haven_ && haven_->contains(at) ? explore_haven(at) : "this is not in the haven";
    }

    if (goal == Goal::win) {
      if (step.claim > owed.plies) return "it claims more plies than are left";
      owed.plies = step.claim.value_or(owed.plies) - 1;
      if (owed.plies < 0) return "the game is not won within the plies claimed";
    }
    if (step.claim) claims.set(least_image(game_, at), *step.claim);
    if (at.our_turn) {
      game_.moves(at.state, moves_);
      if (step.kind != Kind::move || step.number >= moves_.size()) return "no legal move is given";
      obligations_.push_back({at.after(game_.play(at.state, moves_[step.number])), owed.plies});
      return nullptr;
    }
    game_.successors(at.state, successors_);
    if (step.kind != Kind::replies || step.number != successors_.size()) {
      return "the proof does not answer exactly the opponent's legal moves";
    }
    for (const Successor& reply : std::views::reverse(successors_)) {
      obligations_.push_back({at.after(reply), owed.plies});
    }
    return nullptr;
  }

  /// Takes the file's traps, and plays a ply from each position where the haven could fail.
  void check_haven() {
    if (haven_ || !game_.shelter()) throw BadProof("it has a haven that these rules do not offer");
    haven_.emplace(game_, game_.shelter());
    while (const auto trap = reader_.next_trap(game_)) {
      if (std::ranges::count(haven_->shelter().stand_ins(*trap), trap->state) == 0) {
        throw BadProof(fmt::format("its haven lists {} as a trap, which is no stand-in",
                                   in_quotes(game_.format(trap->state))));
      }
      haven_->add_trap(*trap);
      check_budget();
    }
    checked_.haven = {.traps = haven_->trap_count()};
    haven_->each_suspect([&](const AndOrNode& suspect) {
      if (++checked_.haven->positions % 1024 == 0) check_budget();
      if (haven_->is_trap(suspect) || haven_->survives_a_ply(suspect)) return true;
      throw BadProof(fmt::format("its haven is false: from {}, its side can be forced out",
                                 in_quotes(game_.format(suspect.state))));
    });
  }

  /// Plays on from where the proof enters the haven, through up to `allowance` real positions. If
  /// no move leaves that set, the check relies on the rules alone, and not on the game's shelter.
  const char* explore_haven(const AndOrNode& entry) {
    constexpr std::size_t allowance = 20'000;
    if (!checked_.haven->is_closed || !explored_.set(entry, 0)) return nullptr;
    for (std::vector<AndOrNode> open = {entry}; !open.empty();) {
      const AndOrNode at = open.back();
      open.pop_back();
      ++checked_.haven->positions;
      if (!haven_->survives_a_ply(at)) return "the haven is false: play from here can leave it";
      game_.successors(at.state, successors_);
      for (const Successor& move : successors_) {
        if (!haven_->contains(at.after(move))) continue;
        if (explored_.size() >= allowance) checked_.haven->is_closed = false;
        if (checked_.haven->is_closed && explored_.set(at.after(move), 0)) {
          open.push_back(at.after(move));
        }
        if (at.our_turn) break;
      }
    }
    return nullptr;
  }

  void check_budget() const {
    budget_.check();
    budget_.report("checking the proof", reader_.bytes_read(), reader_.file_bytes());
    const std::uint64_t traps = haven_ ? haven_->trap_count() : 0;
    if (claims_[0].bytes() + claims_[1].bytes() +
            3 * (obligations_.size() + traps) * sizeof(Obligation) >
        budget_.memory) {
      throw ResourceError(
          fmt::format("checking this proof needs more --memory: it ran out at step {}",
                      grouped(reader_.steps())));
    }
  }

  const AnyGame& game_;
  ProofReader& reader_;
  const Budget& budget_;
  /// By goal: the least images of the claimed positions, with their plies.
  std::array<AndOrMap, 2> claims_;
  std::optional<FactChecker> with_facts_;
  std::optional<Haven> haven_;
  AndOrMap explored_;
  std::vector<Obligation> obligations_;
  std::vector<AnyMove> moves_;
  std::vector<Successor> successors_;
  CheckedProof checked_;
};

}  // namespace

CheckedProof check_proof(const AnyGame& game, ProofReader& reader, const Budget& budget) {
  if (reader.header().source_digest != game.source_digest()) {
    throw BadProof("it was made from another version of the game file");
  }
  return ProofChecker(game, reader, budget).check();
}

Verdict check_lemmas(const AnyGame& game, ProofReader& reader, const Budget& budget) {
  return ProofChecker(game, reader, budget).check_lemmas();
}

}  // namespace solve
