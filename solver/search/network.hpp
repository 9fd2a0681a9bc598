// Move ordering that is learned during the search, for games whose good moves nobody knows.
//
// A network with one hidden layer reads a node's features. It guesses the odds that the node
// reaches its target, and the work of a proof either way. Every settled node is a training example.
// The move tried first is the one whose node is likely to fail, and cheaply. The
// guesses only order moves, so they can cost time but cannot change an answer.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include "solver/bits.hpp"
#include "solver/search/tree.hpp"

namespace solve::search {

struct Guess {
  /// For the move into the node: roughly the logarithm of the expected work for each success.
  float penalty(float weight_of_work = 1) const {
    const float sum = log_odds + std::sqrt(log_odds * log_odds + 4) + weight_of_work * log_work;
    return std::abs(sum) < 1e4F ? sum : 0;
  }

  /// The logarithm of the odds that the node reaches its target.
  float log_odds;
  /// The base-2 logarithm of the work that it takes to show that it does not.
  float log_work;
  /// The same, to show that it does. Only self-play teaches this.
  float log_work_to_succeed;
};

struct TrainingTarget {
  static TrainingTarget of(bool reached, std::uint64_t work) {
    return reached ? TrainingTarget{1} : TrainingTarget{0, std::log2(static_cast<float>(work))};
  }
  static TrainingTarget of(Guess guess) {
    return {1 / (1 + std::exp(-guess.log_odds)), guess.log_work, guess.log_work_to_succeed};
  }

  /// The probability that the node reaches its target.
  float reached;
  std::optional<float> log_work{};
  std::optional<float> log_work_to_succeed{};
};

/// Inputs is a Features type.
template <class Inputs, int Width = 32>
class Network {
 public:
  Network() {
    std::uint64_t draws = 0;
    const auto scatter = [&](Layer& layer) {
      for (float& weight : layer) {
        weight = static_cast<float>(static_cast<std::int32_t>(hash_of(++draws))) * 0x1p-31F / 10;
      }
    };
    for (Layer& layer : inputs_) scatter(layer);
    for (Head& head : heads_) {
      head.bias.fill(0.1F);
      scatter(head.odds);
    }
  }

  /// Quickest for a node that differs little from the last one, such as its sibling.
  Guess guess(const Inputs& node) { return heads_[node.kind].guess(hidden_layer(node)); }

  void learn(const Inputs& node, TrainingTarget target, float rate) {
    Head& head = heads_[node.kind];
    const Layer hidden = hidden_layer(node);
    const auto [odds, cost, success_cost] = head.guess(hidden);
    const float odds_step = rate * (target.reached - 1 / (1 + std::exp(-odds)));
    const auto work_step = [&](std::optional<float> wanted, float guessed, float weight) {
      return rate / 5 * weight * std::clamp(wanted.value_or(guessed) - guessed, -2.0F, 2.0F);
    };
    const float cost_step = work_step(target.log_work, cost, 1 - target.reached);
    const float success_step = work_step(target.log_work_to_succeed, success_cost, target.reached);
    Layer step;
    for (int unit = 0; unit < Width; ++unit) {
      // This is 1 or `leak`. A branch here would stop the compiler from using vectors.
      const float slope = (1 + leak) / 2 + std::copysign((1 - leak) / 2, hidden[unit]);
      step[unit] = slope * (odds_step * head.odds[unit] + cost_step * head.cost[unit] +
                            success_step * head.success_cost[unit]);
    }
    add(head.odds, hidden, odds_step);
    add(head.cost, hidden, cost_step);
    add(head.success_cost, hidden, success_step);
    add(head.bias, step, 1);
    head.base_odds += odds_step;
    head.base_cost += 4 * cost_step;
    head.base_success_cost += 4 * success_step;
    int active = 0;
    for (std::size_t word = 0; word < node.bits.size(); ++word) {
      for (const int index : EachBit(node.bits[word])) add(inputs_[64 * word + index], step, 1);
      active += count_bits(node.bits[word]);
    }
    add(last_sum_, step, static_cast<float>(active));
    // Start afresh now and then, before rounding errors add up.
    if (++examples_ % 1024 == 0) forget_last_node();
  }

  /// Calls `visit` on runs that hold all the weights, which it may change.
  template <class Visit>
  void visit_weights(Visit visit) {
    for (Layer& layer : inputs_) visit(std::span<float>(layer.data(), Width));
    for (Head& head : heads_) {
      for (Layer* layer : {&head.bias, &head.odds, &head.cost, &head.success_cost})
        visit(std::span<float>(layer->data(), Width));
      for (float* base : {&head.base_odds, &head.base_cost, &head.base_success_cost})
        visit(std::span<float>(base, 1));
    }
    forget_last_node();
  }

 private:
  /// The slope of an inactive unit, which lets it come back to life in a long search.
  static constexpr float leak = 1.0F / 64;
  using Bits = decltype(Inputs::bits);
  struct alignas(64) Layer : std::array<float, Width> {};

  struct Head {
    Guess guess(const Layer& hidden) const {
      return {dot(hidden, odds) + base_odds, dot(hidden, cost) + base_cost,
              dot(hidden, success_cost) + base_success_cost};
    }

    Layer bias{};
    Layer odds{};
    Layer cost{};
    Layer success_cost{};
    float base_odds = 0;
    float base_cost = 0;
    float base_success_cost = 0;
  };

  static void add(Layer& __restrict sum, const Layer& __restrict term, float factor) {
    for (int unit = 0; unit < Width; ++unit) sum[unit] += factor * term[unit];
  }

  /// Eight running sums, which the compiler may keep in one vector.
  static float dot(const Layer& a, const Layer& b) {
    std::array<float, 8> sums{};
    for (int unit = 0; unit < Width; unit += 8) {
#pragma GCC unroll 1
      for (int lane = 0; lane < 8; ++lane) sums[lane] += a[unit + lane] * b[unit + lane];
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
  }

  void forget_last_node() {
    last_bits_ = {};
    last_sum_ = {};
  }

  /// Adds up only the inputs that differ from the last node's.
  Layer hidden_layer(const Inputs& node) {
    Layer sum = last_sum_;
    for (std::size_t word = 0; word < node.bits.size(); ++word) {
      const std::uint64_t bits = node.bits[word];
      for (const int index : EachBit(bits ^ last_bits_[word])) {
        add(sum, inputs_[64 * word + index], static_cast<float>(2 * int(bits >> index & 1) - 1));
      }
    }
    last_bits_ = node.bits;
    last_sum_ = sum;
    add(sum, heads_[node.kind].bias, 1);
    for (float& unit : sum) unit = std::max(unit, leak * unit);
    return sum;
  }

  std::array<Layer, 8 * sizeof(Bits)> inputs_;
  std::array<Head, Inputs::kinds> heads_;
  Bits last_bits_{};
  Layer last_sum_{};
  unsigned examples_ = 0;
};

/// The network that a tree asks for, if any.
template <class T>
struct NetworkFor {};

template <HasFeatures T>
struct NetworkFor<T> : Network<decltype(std::declval<const T&>().features(
                           std::declval<typename T::Node>(), drawn))> {};

}  // namespace solve::search
