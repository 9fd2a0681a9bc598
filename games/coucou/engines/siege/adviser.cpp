#include "games/coucou/engines/siege/adviser.hpp"

#include <algorithm>
#include <cmath>

#include "games/coucou/engines/siege/endgame.hpp"
#include "solver/base/cpu.hpp"

namespace solve::coucou::siege {
namespace {

constexpr float late_rate = 0.007F;
constexpr float studied_rate = 0.003F;
constexpr std::size_t searched_examples = 1 << 15;
constexpr std::size_t rehearsed_examples = 20'000;
constexpr std::uint64_t rehearsal_repeats = 8;

/// From so many empty cells, the best few moves are judged again one turn ahead, or two.
constexpr int looking_cells = 13;
constexpr int far_looking_cells = 20;
constexpr std::size_t most_looked_at = 6;
/// The weight of a look ahead, against that of the network's first guess.
constexpr float trust_in_looks = 0.8F;
constexpr float hopeless = 99;
/// The log odds of a sure thing.
constexpr float sure_odds = 8;

float penalty_of(search::Guess guess) { return guess.penalty(1.3F); }

void sort_by_penalty(std::span<OpenMove> moves) {
  std::ranges::sort(moves, {}, &OpenMove::penalty);
}

}  // namespace

Adviser::Adviser(const Ground& ground, const Findings& findings, std::uint64_t seed)
    : ground_(ground), findings_(findings), random_(seed) {}

void Adviser::list_moves(const Node& node, Tally& tally, std::vector<OpenMove>& moves) const {
  moves.clear();
  on_best_cpu_path([&](auto /*path*/) {
    ground_.children(node, [&](const Node& child) {
      if (tally.is_won()) return;
      if (const auto finding = ground_.evident(child)) {
        tally.add(*finding, child.cost);
      } else {
        moves.push_back(
            {child, Endgame::suits(child) ? Findings::Address{} : findings_.address(child), 0});
      }
    });
    for (std::size_t index = moves.size(); index-- > 0 && !tally.is_won();) {
      if (Endgame::suits(moves[index].node)) continue;
      if (const auto finding = findings_.probe(moves[index].address)) {
        tally.add(*finding, moves[index].node.cost);
        moves[index] = moves.back();
        moves.pop_back();
      }
    }
  });
}

Adviser::Features Adviser::features(const Node& node) const {
  const Mechanics<Bits>& mechanics = ground_.mechanics();
  const Stand<Bits>& stand = node.stand;
  const Bits free = mechanics.boards().free(stand.filled());
  const Bits open = mechanics.boards().open(stand.filled());
  const Bits raisable = mechanics.raised_from(open) & free;
  const auto nests = [&](Bits pieces) {
    if (mechanics.readings().nest == NestRule::off) return Bits{0};
    return mechanics.cells_over(open | (pieces & ~stand.served));
  };
  const auto victims = [&](Bits pieces, Bits captors) {
    Bits cells = 0;
    for (const int victim : EachBit(pieces & free & mechanics.flanked())) {
      for (const Bits flanks : mechanics.cell(victim).flanks) {
        cells |= Bits{(flanks & captors) != 0 && (flanks & open) != 0} << victim;
      }
    }
    return cells;
  };
  const auto one_of = [](int value, int count) { return 1U << std::clamp(value, 0, count - 1); };
  const Bits counts = one_of(node.spare(), 8) << 24 |
                      one_of(stand.enemy_reserve - node.empty / 2 + 2, 8) << 16 |
                      one_of(stand.own_reserve - node.empty / 2 + 2, 8) << 8 |
                      one_of(count_bits(raisable & stand.enemy), 4) << 4 |
                      one_of(count_bits(raisable & stand.own), 4);
  const auto pair = [](Bits low, Bits high) { return std::uint64_t{high} << 32 | low; };
  const int phase = node.empty >= early_cells ? node.empty : node.empty % 2;
  return {{pair(stand.own & ~stand.served, stand.enemy & ~stand.served),
           pair(stand.own & free, stand.enemy & free), pair(open | (stand.served & free), counts),
           pair(nests(stand.own), nests(stand.enemy)),
           pair(victims(stand.enemy, stand.own), victims(stand.own, stand.enemy))},
          2 * phase + static_cast<int>(node.mover)};
}

[[gnu::noinline]] search::Guess Adviser::guess(const Node& node, int parent_cells) {
  return on_best_cpu_path([&](auto /*path*/) {
    const Features inputs = features(node);
    return parent_cells >= early_cells    ? early_.guess(inputs)
           : parent_cells >= middle_cells ? middle_.guess(inputs)
                                          : late_[static_cast<int>(node.mover)].guess(inputs);
  });
}

bool Adviser::order(const Node& node, std::span<OpenMove> moves) {
  if (moves.size() < 2) return true;
  float best_odds = sure_odds;
  for (OpenMove& move : moves) {
    const search::Guess guessed = guess(move.node, node.empty);
    move.penalty = penalty_of(guessed);
    best_odds = std::min(best_odds, guessed.log_odds);
  }
  sort_by_penalty(moves);
  // Where every move will fail, their order does not matter.
  if (node.empty >= looking_cells && best_odds < 2) {
    const float limit = moves[0].penalty + 6;
    std::size_t count = 1;
    while (count < std::min(moves.size(), most_looked_at) && moves[count].penalty < limit) ++count;
    for (OpenMove& move : moves.first(count > 1 ? count : 0)) {
      const float seen = look_ahead(move.node, node.empty >= far_looking_cells ? 2 : 1);
      move.penalty = std::lerp(move.penalty, seen, trust_in_looks);
    }
    sort_by_penalty(moves.first(count));
  }
  return best_odds < 0;
}

// A reply that the table already answers costs nothing, which draws the proof together.
float Adviser::look_ahead(const Node& node, int turns) {
  Tally tally(node);
  list_moves(node, tally, replies_[turns]);
  if (tally.is_won()) return hopeless;
  float sum = 1;
  for (const OpenMove& reply : replies_[turns])
    sum += std::exp2(best_answer(reply.node, turns) / 2);
  return 2 * std::log2(sum);
}

float Adviser::best_answer(const Node& reply, int turns) {
  std::vector<OpenMove>& answers = answers_[turns];
  Tally tally(reply);
  list_moves(reply, tally, answers);
  if (tally.is_won()) return -hopeless;
  float best = hopeless;
  for (OpenMove& answer : answers) {
    answer.penalty = penalty_of(guess(answer.node, reply.empty));
    best = std::min(best, answer.penalty);
  }
  if (turns == 1) return best;
  sort_by_penalty(answers);
  const float limit = best + 2;
  best = hopeless;
  for (std::size_t i = 0; i < 2 && i < answers.size() && answers[i].penalty < limit; ++i) {
    best = std::min(best, std::lerp(answers[i].penalty, look_ahead(answers[i].node, turns - 1),
                                    trust_in_looks));
  }
  return best;
}

void Adviser::Notebook::add(const Example& example, std::size_t capacity) {
  if (examples.size() < capacity) {
    examples.push_back(example);
  } else {
    examples[added % capacity] = example;
  }
  ++added;
}

template <class Network>
void Adviser::study(Network& network, Notebook& notebook, const Example& example,
                    std::uint64_t repeats) {
  notebook.add(example, &notebook == &rehearsed_ ? rehearsed_examples : searched_examples);
  on_best_cpu_path([&](auto /*path*/) {
    for (std::uint64_t repeat = 0; repeat <= repeats; ++repeat) {
      const Example& old = repeat == 0 ? example : random_.pick(notebook.examples);
      const auto symmetry = static_cast<int>(random_.below(ground_.symmetry_count()));
      network.learn(features(ground_.transform(old.node, symmetry)), old.lesson, studied_rate);
    }
  });
}

void Adviser::learn(const Node& node, int parent_cells, Side winner, std::uint64_t work) {
  Example example{node, search::TrainingTarget::of(winner == node.mover, work)};
  Notebook& notebook = searched_[node.empty];
  // Studying takes a few hundredths of the time that the example took to make.
  const std::uint64_t repeats = std::min<std::uint64_t>(work / 256, 200);
  if (parent_cells >= early_cells) {
    // This network counts work as rehearsals do, with no lines that meet.
    example.lesson.log_work.reset();
    study(early_, notebook, example, std::min(repeats, 4 * notebook.added));
  } else if (parent_cells >= middle_cells) {
    study(middle_, notebook, example, repeats);
  } else {
    on_best_cpu_path([&](auto /*path*/) {
      late_[static_cast<int>(node.mover)].learn(features(node), example.lesson, late_rate);
    });
  }
}

void Adviser::rehearse(const Node& node) {
  Tally tally(node);
  list_moves(node, tally, replies_[0]);
  float odds = tally.is_won() ? sure_odds : -sure_odds;
  float work = 1;
  for (const OpenMove& reply :
       std::span(replies_[0]).first(tally.is_won() ? 0 : replies_[0].size())) {
    Tally answered(reply.node);
    list_moves(reply.node, answered, answers_[0]);
    if (answered.is_won()) continue;
    search::Guess cheapest{sure_odds, hopeless};
    float least_odds = sure_odds;
    for (const OpenMove& answer : answers_[0]) {
      const search::Guess guessed = guess(answer.node, reply.node.empty);
      if (penalty_of(guessed) < penalty_of(cheapest)) cheapest = guessed;
      least_odds = std::min(least_odds, guessed.log_odds);
    }
    odds = std::max(odds, least_odds);
    if (!answers_[0].empty()) work += std::exp2(std::min(cheapest.log_work, hopeless));
  }
  study(early_, rehearsed_, {node, {1 / (1 + std::exp(-odds)), std::log2(work)}},
        rehearsal_repeats);
}

// A proof meets every move of the attacker, but only the defender's good ones.
Node Adviser::rehearsal_move(const Node& node) {
  const bool strays = random_.chance(node.mover == Side::attacker ? 0.6 : 0.15);
  Node best = node;
  float least = 0;
  ground_.children(node, [&](const Node& child) {
    const float penalty =
        strays ? static_cast<float>(random_.below(1 << 20)) : penalty_of(guess(child, node.empty));
    if (best.mover != node.mover && penalty >= least) return;
    best = child;
    least = penalty;
  });
  return best;
}

template <class Visit>
void Adviser::visit_weights(Visit visit) {
  for (auto& network : late_) network.visit_weights(visit);
  middle_.visit_weights(visit);
  early_.visit_weights(visit);
}

std::vector<float> Adviser::weights() {
  std::vector<float> all;
  visit_weights([&](std::span<float> run) { all.insert(all.end(), run.begin(), run.end()); });
  return all;
}

void Adviser::adopt(std::span<const float> weights) {
  visit_weights([&](std::span<float> run) {
    std::ranges::copy(weights.first(run.size()), run.begin());
    weights = weights.subspan(run.size());
  });
}

}  // namespace solve::coucou::siege
