// Move ordering that is learned during the search, for games whose good moves nobody knows.
//
// A network with one hidden layer reads a node's features and guesses two things: the odds that it
// reaches its target, and the work that it takes to show that it does not. Every settled node is a
// training example. The move tried first is the one whose node is likely to fail, and cheaply. The
// guesses only order moves, so they can cost time but cannot change an answer.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "solver/bits.hpp"
#include "solver/search/tree.hpp"

namespace solve::search {

/// Inputs is a Features type.
template <class Inputs>
class Guide {
 public:
  Guide() {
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

  /// The priority of the move that leads to the node. Siblings in a row are the quickest to judge.
  int priority(const Inputs& node) {
    const Head& head = heads_[node.kind];
    const Layer hidden = hidden_layer(node);
    const float odds = dot(hidden, head.odds) + head.base_odds;
    const float cost = dot(hidden, head.cost) + head.base_cost;
    // The logarithm of the expected work for each success, roughly.
    const float penalty = odds + std::sqrt(odds * odds + 4) + cost;
    return std::abs(penalty) < 1e4F ? static_cast<int>(-150 * penalty) : 0;
  }

  void learn(const Inputs& node, bool reached, std::uint64_t work) {
    Head& head = heads_[node.kind];
    const Layer hidden = hidden_layer(node);
    const float odds = dot(hidden, head.odds) + head.base_odds;
    const float cost = dot(hidden, head.cost) + head.base_cost;
    const float odds_step = rate * ((reached ? 1.0F : 0.0F) - 1 / (1 + std::exp(-odds)));
    const float cost_step =
        reached ? 0
                : rate / 5 * std::clamp(std::log2(static_cast<float>(work)) - cost, -2.0F, 2.0F);
    Layer step;
    for (int unit = 0; unit < width; ++unit) {
      step[unit] = (odds_step * head.odds[unit] + cost_step * head.cost[unit]) *
                   (hidden[unit] > 0 ? 1.0F : leak);
    }
    add(head.odds, hidden, odds_step);
    add(head.cost, hidden, cost_step);
    add(head.bias, step, 1);
    head.base_odds += odds_step;
    head.base_cost += 4 * cost_step;
    int active = 0;
    for (std::size_t word = 0; word < node.bits.size(); ++word) {
      for (const int index : EachBit(node.bits[word])) add(inputs_[64 * word + index], step, 1);
      active += count_bits(node.bits[word]);
    }
    add(last_sum_, step, static_cast<float>(active));
    // Start afresh now and then, before rounding errors add up.
    if (++examples_ % 1024 == 0) {
      last_bits_ = {};
      last_sum_ = {};
    }
  }

 private:
  static constexpr int width = 32;
  static constexpr float rate = 0.007F;
  /// The slope of an inactive unit, which lets it come back to life in a long search.
  static constexpr float leak = 1.0F / 64;
  using Bits = decltype(Inputs::bits);
  struct alignas(64) Layer : std::array<float, width> {};

  struct Head {
    Layer bias{};
    Layer odds{};
    Layer cost{};
    float base_odds = 0;
    float base_cost = 0;
  };

  static void add(Layer& __restrict sum, const Layer& __restrict term, float factor) {
    for (int unit = 0; unit < width; ++unit) sum[unit] += factor * term[unit];
  }

  /// Eight running sums, which the compiler may keep in one vector.
  static float dot(const Layer& a, const Layer& b) {
    std::array<float, 8> sums{};
    for (int unit = 0; unit < width; unit += 8) {
#pragma GCC unroll 1
      for (int lane = 0; lane < 8; ++lane) sums[lane] += a[unit + lane] * b[unit + lane];
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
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
  std::array<Head, feature_kinds> heads_;
  Bits last_bits_{};
  Layer last_sum_{};
  unsigned examples_ = 0;
};

/// The guide that a tree asks for, if any.
template <class T>
struct GuideFor {};

template <HasFeatures T>
struct GuideFor<T>
    : Guide<decltype(std::declval<const T&>().features(std::declval<typename T::Node>(), drawn))> {
};

}  // namespace solve::search
