#include "solver/strategy/solution_tree.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/strategy/win_lengths.hpp"
#include "solver/text.hpp"

namespace solve {

void require_strategy_within(const Budget& budget, std::uint64_t positions, std::uint64_t bytes) {
  const auto size = [&] { return counted(positions, "position"); };
  if (budget.expired()) {
    const Stopped cause = was_interrupted() ? Budget::interruption() : Budget::time_up();
    throw Stopped(fmt::format("the strategy had reached {}: {}", size(), cause.what()));
  }
  if (bytes > budget.memory) {
    throw ResourceError(
        fmt::format("the strategy does not fit: it had reached {}, in {}; raise --memory", size(),
                    in_bytes(static_cast<double>(bytes))));
  }
}

/// Walks the strategy depth first, in the order of a proof's steps.
class SolutionTree::Builder {
 public:
  Builder(SolutionTree& strategy, Oracle& oracle, const Budget& budget, ProofSink* proof)
      : strategy_(strategy),
        game_(strategy.game_),
        oracle_(oracle),
        budget_(budget),
        quiet_(budget),
        proof_(proof) {
    quiet_.progress = {};
  }

  void build() {
    const AndOrNode& root = strategy_.root_;
    const int plies = wins() ? plies_to_win() : plies_to_the_haven();
    if (proof_ != nullptr) {
      if (havens_ != nullptr) proof_->add_haven(havens_->haven().traps());
      proof_->begin({root, strategy_.goal_, wins() ? plies : 0});
    }
    for (open_ = {{root, plies, true}}; !open_.empty();) {
      const Open next = open_.back();
      open_.pop_back();
      const ProofStep step =
          settle(next, proof_ != nullptr ? proof_->earlier_step() : std::nullopt);
      if (proof_ != nullptr) proof_->add(step);
      if (++steps_ % 256 == 0) check_budget();
    }
  }

 private:
  /// Our turn after an opponent's move is usually not claimed, to save memory, and so its moves are
  /// listed again for each way into it. That is too slow for a game file, so until the strategy has
  /// so many positions, those turns are claimed too.
  static constexpr std::uint64_t most_extra_claims = 1 << 17;
  /// After so many nodes, the search is asked for no other moves than those that it has proved.
  static constexpr std::uint64_t long_search_nodes = 4'000'000;
  /// Where play can loop, each other move needs a closed set of its own.
  static constexpr std::uint64_t long_looping_search_nodes = 30'000;

  struct Open {
    AndOrNode at;
    /// The win or the haven is at most so far away. 0 where we hold without a haven.
    int plies;
    bool is_worth_a_claim;
  };
  struct Pick {
    Successor move;
    /// The move included.
    int plies;
  };

  bool wins() const { return strategy_.goal_ == Goal::win; }

  /// Also decides whether the strategy takes the fastest wins.
  int plies_to_win() {
    const AndOrNode& root = strategy_.root_;
    for (double seconds = 0.1; !budget_.expired(); seconds *= 1.2) {
      const Budget turn = budget_.turn(seconds);
      if (const auto distance = oracle_.evaluate(root.state, {}, turn).distance) return *distance;
      if (!turn.expired() || oracle_.nodes() > long_search_nodes) break;
    }
    if (const auto plies = lengths_.emplace(game_, oracle_, budget_).plies(root)) return *plies;
    lengths_.reset();
    return proved(oracle_.evaluate(root.state, {}, budget_).distance);
  }

  /// Also decides whether the strategy heads for a haven.
  int plies_to_the_haven() {
    HavenSearch* search = oracle_.haven_search(budget_);
    const auto plies =
        search != nullptr ? search->plies_needed(strategy_.root_, budget_) : std::nullopt;
    check_budget();
    if (!plies) return 0;
    havens_ = search;
    strategy_.haven_ = &search->haven();
    return *plies;
  }

  ProofStep settle(const Open& open, const std::optional<ProofStep>& earlier) {
    using Kind = ProofStep::Kind;
    const AndOrNode& at = open.at;
    const bool is_usual_claim = open.is_worth_a_claim || !at.our_turn;
    std::optional<AndOrNode> claim;
    if (is_usual_claim || has_slow_rules_) {
      claim = least_image(game_, at);
      const std::optional<int> known = strategy_.claims_.find(*claim);
      const bool cites =
          earlier ? earlier->kind == Kind::claimed : known && (!wins() || *known <= open.plies);
      require_sound(!cites || known, at);
      if (cites) return {Kind::claimed};
    }
    if (const auto result = our_result(game_, at)) {
      require_sound(meets(*result, strategy_.goal_), at);
      return {Kind::finished};
    }
    if (havens_ != nullptr && havens_->haven().contains(at)) return {Kind::in_haven};
    if (earlier ? !earlier->claim : !is_usual_claim && strategy_.size() >= most_extra_claims) {
      claim.reset();
    }

    int plies = earlier && wins() ? earlier->claim.value_or(open.plies) : open.plies;
    ProofStep step;
    if (at.our_turn) {
      game_.moves(at.state, moves_);
      require_sound(!earlier || earlier->number < moves_.size(), at);
      const Pick pick =
          earlier ? Pick{game_.play(at.state, moves_[earlier->number]), plies} : choose(open);
      const auto number = std::ranges::find(moves_, pick.move.move) - moves_.begin();
      step = {Kind::move, static_cast<std::uint32_t>(number)};
      plies = pick.plies;
      open_.push_back({at.after(pick.move), std::max(plies - 1, 0), true});
    } else {
      game_.successors(at.state, successors_);
      step = {Kind::replies, static_cast<std::uint32_t>(successors_.size())};
      for (const Successor& reply : std::views::reverse(successors_)) {
        open_.push_back({at.after(reply), std::max(plies - 1, 0), false});
      }
    }
    require_sound((!wins() || plies > 0) && (!earlier || earlier->kind == step.kind), at);
    if (claim) {
      strategy_.claims_.set(*claim, plies);
      step.claim = wins() ? plies : 0;
    }
    return step;
  }

  /// Prefers a move to a position that is stored already, since the tree then does not grow.
  Pick choose(const Open& open) {
    const State& state = open.at.state;
    if (havens_ != nullptr) {
      if (const auto entry = havens_->holding_move(state, 1, quiet_)) return {entry->move, 1};
    }
    game_.successors(state, successors_);
    if (const std::optional<Pick> known = known_move(open)) return *known;
    if (lengths_) {
      const auto move = lengths_->move(open.at);
      // Only a proof that an earlier run began can allow fewer plies.
      if (move && move->plies <= open.plies) return {move->successor, move->plies};
    }
    if (havens_ == nullptr) return move_with_fewest_replies(open);
    const auto [move, plies] = proved(havens_->holding_move(state, open.plies, quiet_));
    return {move, plies};
  }

  std::optional<Pick> known_move(const Open& open) {
    std::optional<Pick> known;
    for (const Successor& move : successors_) {
      const AndOrNode next = open.at.after(move);
      const std::optional<int> plies = has_slow_rules_ && move_count(next.state) > 0
                                           ? strategy_.claims_.find(least_image(game_, next))
                                           : strategy_.plies_from(next);
      if (!plies) continue;
      if (!wins()) return Pick{move, open.plies};
      if (*plies < open.plies && (!known || *plies + 1 < known->plies)) known = {move, *plies + 1};
    }
    return known;
  }

  /// Among the fastest wins, or the moves that hold, the one that leaves the fewest replies.
  Pick move_with_fewest_replies(const Open& open) {
    const AndOrNode& at = open.at;
    const Outcome aim =
        wins() ? Outcome::win(
                     proved(oracle_.evaluate(at.state, {.depth = open.plies}, quiet_).distance))
               : Outcome::draw();
    candidates_.clear();
    for (std::size_t index = 0; index < successors_.size(); ++index) {
      candidates_.emplace_back(work_after(at.after(successors_[index])), index);
    }
    std::ranges::sort(candidates_);
    if (!wins() && was_long_search_) {
      options_.clear();
      for (const auto& [work, index] : candidates_)
        options_.push_back(at.after(successors_[index]));
      const std::size_t held = proved(oracle_.one_that_reaches(options_, Goal::hold, quiet_));
      return {successors_[candidates_[held].second], 0};
    }
    std::size_t refuted = 0;
    for (const auto& [work, index] : candidates_) {
      const Successor& move = successors_[index];
      // One move achieves the aim, so the last needs no search.
      const std::optional<bool> achieves =
          refuted + 1 == candidates_.size()
              ? true
              : move_achieves(oracle_, move.next, move.turn, aim, quiet_);
      if (achieves == true) return {move, wins() ? aim.distance() : 0};
      if (achieves == false) {
        ++refuted;
      } else {
        // A draw by endless play is beyond the search, but another move may do.
        check_budget();
      }
    }
    return proved<Pick>(std::nullopt);
  }

  std::size_t work_after(const AndOrNode& next) {
    return next.our_turn ? 1 : std::max(move_count(next.state), 1);
  }

  /// 0 for a finished game. It only guides choices, so images share it unchecked. Slow rules are
  /// asked once for each class, and not once for each move into it.
  int move_count(const State& state) {
    const AndOrNode key{has_slow_rules_ ? game_.least_image(state) : State()};
    if (const auto known = has_slow_rules_ ? move_counts_.find(key) : std::nullopt) return *known;
    std::uint64_t moves = 0;
    game_.engines().perft(state, {&moves, 1}, {});
    const auto count = static_cast<int>(std::min<std::uint64_t>(moves, UINT16_MAX));
    if (has_slow_rules_ && move_counts_.size() < most_extra_claims) move_counts_.set(key, count);
    return count;
  }

  template <class Result>
  Result proved(const std::optional<Result>& answer) const {
    if (answer) return *answer;
    check_budget();
    throw ResourceError("the search cannot prove a strategy so long");
  }

  void require_sound(bool holds, const AndOrNode& at) const {
    if (holds) return;
    throw Contradiction(fmt::format("the strategy breaks down at '{}'", game_.format(at.state)));
  }

  void check_budget() const {
    require_strategy_within(budget_, strategy_.size(),
                            strategy_.bytes() + (has_slow_rules_ ? move_counts_.bytes() : 0) +
                                (lengths_ ? lengths_->bytes() : 0) +
                                3 * open_.size() * sizeof(Open));
    budget_.report("positions of the strategy", strategy_.size(), 0);
  }

  SolutionTree& strategy_;
  const AnyGame& game_;
  bool has_slow_rules_ = game_.source_digest().has_value();
  Oracle& oracle_;
  HavenSearch* havens_ = nullptr;
  const Budget& budget_;
  Budget quiet_;
  bool was_long_search_ = oracle_.nodes() > (game_.can_loop() == false ? long_search_nodes
                                                                       : long_looping_search_nodes);
  std::optional<WinLengths> lengths_;
  ProofSink* proof_;
  std::vector<Open> open_;
  std::vector<AnyMove> moves_;
  AndOrMap move_counts_;
  std::vector<Successor> successors_;
  std::vector<std::pair<std::size_t, std::size_t>> candidates_;
  std::vector<AndOrNode> options_;
  std::uint64_t steps_ = 0;
};

SolutionTree::SolutionTree(const AnyGame& game, Oracle& oracle, const AndOrNode& root, Goal goal,
                           const Budget& budget, ProofSink* proof)
    : game_(game), root_(root), goal_(goal) {
  try {
    Builder(*this, oracle, budget, proof).build();
  } catch (const std::bad_alloc& failure) {
    throw ResourceError(fmt::format("the strategy had reached {}: {}", counted(size(), "position"),
                                    out_of_memory(failure).what()));
  }
}

std::optional<int> SolutionTree::plies_from(const AndOrNode& at) const {
  if (haven_ != nullptr && haven_->contains(at)) return 0;
  if (const auto plies = claims_.find(least_image(game_, at))) return plies;
  const auto result = our_result(game_, at);
  return result && meets(*result, goal_) ? std::optional(0) : std::nullopt;
}

// Each claim of a win has a move to a claim of fewer plies, so taking the fewest ends the game.
std::optional<SolutionTree::Choice> SolutionTree::choice(const State& state) const {
  std::vector<Successor> moves;
  game_.successors(state, moves);
  std::optional<Choice> best;
  for (const Successor& move : moves) {
    const std::optional<int> plies = plies_from(AndOrNode{state}.after(move));
    if (!plies || (best && *plies + 1 > best->plies)) continue;
    Choice choice{{game_.move_name(state, move.move), move.next, move.turn}, *plies + 1};
    if (!best || choice.plies < best->plies || choice.move.name < best->move.name) {
      best = std::move(choice);
    }
  }
  return best;
}

}  // namespace solve
