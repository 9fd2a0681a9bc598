// A small neural network, for games whose good moves nobody knows.
//
// It has one hidden layer, and reads a node's features. It guesses the odds that the node reaches
// its target, and the work of a proof either way. It is trained in floats, and guesses from a copy
// of its weights in 16-bit integers, which is several times faster. Both give the same bits on
// every processor.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "solver/bits.hpp"
#include "solver/search/tree.hpp"

namespace solve::search {

/// These two are within a hundredth. The library's are slower, and differ between processors.
inline float rough_exp2(float power) {
  const float raised = std::clamp(power, -100.0F, 100.0F) + 127;
  const auto whole = static_cast<std::int32_t>(raised);
  const float rest = raised - static_cast<float>(whole);
  return std::bit_cast<float>(whole << 23) * (1 + rest * (0.6565F + 0.3435F * rest));
}
inline float rough_log2(float number) {
  const auto bits = std::bit_cast<std::int32_t>(number);
  const float rest = std::bit_cast<float>((bits & 0x7FFFFF) | 0x3F800000) - 1;
  return static_cast<float>((bits >> 23) - 127) + rest * (1.3466F - 0.3466F * rest);
}
inline float probability_of(float log_odds) { return 1 / (1 + rough_exp2(-1.442695F * log_odds)); }

struct Guess {
  /// For the move into the node: roughly the logarithm of the expected work for each success.
  float penalty() const {
    const float sum = log_odds + std::sqrt(log_odds * log_odds + 4) + log_work;
    return std::abs(sum) < 1e4F ? sum : 0;
  }
  float log_of_likely_work() const { return log_odds > 0 ? log_work_to_succeed : log_work; }

  /// The logarithm of the odds that the node reaches its target.
  float log_odds;
  /// The base-2 logarithm of the work that it takes to show that it does not.
  float log_work;
  /// The same, to show that it does.
  float log_work_to_succeed;
};

struct TrainingTarget {
  static TrainingTarget of(bool reached, float work) {
    return reached ? TrainingTarget{1, {}, rough_log2(work)} : TrainingTarget{0, rough_log2(work)};
  }

  /// The probability that the node reaches its target.
  float reached;
  std::optional<float> log_work{};
  std::optional<float> log_work_to_succeed{};
};

/// Inputs is a Features type. Threads may share a network that is not being trained.
template <class Inputs, int Width = 32>
class Network {
  using Floats = float __attribute__((vector_size(32)));
  using Ints = std::int32_t __attribute__((vector_size(32)));
  static constexpr int vectors = Width / 8;
  struct alignas(64) Row : std::array<Floats, vectors> {};
  struct alignas(64) ShortRow : std::array<std::int16_t, Width> {};

 public:
  /// The hidden layer's sums for the last node, from which those of a similar node are quickly
  /// made. It serves one network.
  class Accumulator {
    friend Network;
    ShortRow sums_{};
    Inputs inputs_{};
    std::uint64_t version_ = 0;
  };

  class Trainer;

  explicit Network(std::uint64_t seed = 0) {
    std::uint64_t draws = seed << 32;
    const auto scatter = [&](int row, float size) {
      for (float& weight : floats_of(rows_[row])) {
        weight = static_cast<float>(static_cast<std::int32_t>(hash_of(++draws))) * 0x1p-31F * size;
      }
    };
    for (int row = 0; row < first_output_row; ++row) scatter(row, 0.2F);
    for (int kind = 0; kind < Inputs::kinds; ++kind) {
      for (int output = 0; output < 3; ++output) scatter(output_row(kind) + output, 0.05F);
    }
    round_all();
  }

  Guess guess(const Inputs& node, Accumulator& last) const {
    move_to(node, last);
    return outputs(last.sums_, node.kind);
  }

  /// Calls use(i, guess) for each node. They should be alike, as the children of one node are.
  template <class Use>
  void guess_all(std::span<const Inputs> nodes, Accumulator& last, Use use) const {
    if (nodes.empty()) return;
    // Each differs less from what most of them have than from any other.
    Inputs common = nodes.front();
    for (std::size_t word = 0; word < words; ++word) {
      const std::uint64_t middle = nodes[nodes.size() / 2].bits[word];
      const std::uint64_t back = nodes.back().bits[word];
      common.bits[word] = (common.bits[word] & (middle | back)) | (middle & back);
    }
    move_to(common, last);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      ShortRow sums;
      copy(sums, last.sums_);
      add_difference(common, nodes[index], sums);
      use(index, outputs(sums, nodes[index].kind));
    }
  }

  /// Calls `visit` on runs that hold all the weights, which it may change.
  template <class Visit>
  void visit_weights(Visit visit) {
    for (Row& row : rows_) visit(floats_of(row));
    round_all();
  }

 private:
  static constexpr std::size_t words = std::tuple_size_v<decltype(Inputs::bits)>;
  /// There is a row of weights for each input, and then one for each kind of node. Then each kind
  /// has a row for each of the three outputs, and one that starts with their biases.
  static constexpr int first_kind_row = 64 * words;
  static constexpr int first_output_row = first_kind_row + Inputs::kinds;
  static constexpr int row_count = first_output_row + 4 * Inputs::kinds;
  static constexpr int output_row(int kind) { return first_output_row + 4 * kind; }

  static std::span<float> floats_of(Row& row) { return {reinterpret_cast<float*>(&row), Width}; }

  /// A weight of 1, as an integer. A unit's sum wraps round at 32, which only spoils a guess.
  static constexpr float one = 1024;

  void round(int row) {
    const std::span<float> weights = floats_of(rows_[row]);
    for (int unit = 0; unit < Width; ++unit) {
      // Adding this constant leaves the nearest integer in a float's lowest bits.
      short_rows_[row][unit] =
          static_cast<std::int16_t>(std::bit_cast<std::int32_t>(weights[unit] * one + 0x1.8p23F));
    }
  }
  void round_all() {
    for (int row = 0; row < row_count; ++row) round(row);
    ++version_;
  }

  static void copy(ShortRow& __restrict to, const ShortRow& __restrict from) {
    for (int unit = 0; unit < Width; ++unit) to[unit] = from[unit];
  }
  template <int Sign>
  static void add(ShortRow& __restrict sums, const ShortRow& __restrict row) {
    for (int unit = 0; unit < Width; ++unit) {
      sums[unit] = static_cast<std::int16_t>(sums[unit] + Sign * row[unit]);
    }
  }

  static Guess guess_of(float odds, float work, float work_to_succeed, const Row& biases) {
    return {2 * (odds + biases[0][0]), 4 * (work + biases[0][1]),
            4 * (work_to_succeed + biases[0][2])};
  }

  void add_difference(const Inputs& from, const Inputs& to, ShortRow& sums) const {
    for (std::size_t word = 0; word < words; ++word) {
      const ShortRow* rows = &short_rows_[64 * word];
      for (const int bit : EachBit(to.bits[word] & ~from.bits[word])) add<1>(sums, rows[bit]);
      for (const int bit : EachBit(from.bits[word] & ~to.bits[word])) add<-1>(sums, rows[bit]);
    }
    if (from.kind == to.kind) return;
    add<1>(sums, short_rows_[first_kind_row + to.kind]);
    add<-1>(sums, short_rows_[first_kind_row + from.kind]);
  }

  void move_to(const Inputs& node, Accumulator& last) const {
    int differing = 0;
    int active = 0;
    for (std::size_t word = 0; word < words; ++word) {
      differing += count_bits(node.bits[word] ^ last.inputs_.bits[word]);
      active += count_bits(node.bits[word]);
    }
    const bool starts_afresh = last.version_ != version_ || differing >= active;
    ShortRow sums;
    copy(sums, starts_afresh ? short_rows_[first_kind_row + node.kind] : last.sums_);
    add_difference(starts_afresh ? Inputs{{}, node.kind} : last.inputs_, node, sums);
    copy(last.sums_, sums);
    last.inputs_ = node;
    last.version_ = version_;
  }

  Guess outputs(const ShortRow& sums, int kind) const {
    const ShortRow* rows = &short_rows_[output_row(kind)];
    // These are unsigned only so that they may wrap round.
    std::uint32_t odds = 0;
    std::uint32_t work = 0;
    std::uint32_t work_to_succeed = 0;
    for (int unit = 0; unit < Width; ++unit) {
      const std::int16_t hidden = std::max<std::int16_t>(sums[unit], 0);
      odds += static_cast<std::uint32_t>(hidden * rows[0][unit]);
      work += static_cast<std::uint32_t>(hidden * rows[1][unit]);
      work_to_succeed += static_cast<std::uint32_t>(hidden * rows[2][unit]);
    }
    const auto real = [](std::uint32_t total) {
      return static_cast<float>(static_cast<std::int32_t>(total)) / (one * one);
    };
    return guess_of(real(odds), real(work), real(work_to_succeed), rows_[output_row(kind) + 3]);
  }

  std::array<Row, row_count> rows_{};
  std::array<ShortRow, row_count> short_rows_{};
  /// Counts the changes to the weights.
  std::uint64_t version_ = 0;
};

/// Trains one network by RMSprop, on batches of examples. That takes a third of the examples that
/// plain gradient descent does, and one rate suits all games.
template <class Inputs, int Width>
class Network<Inputs, Width>::Trainer {
 public:
  /// A rate that falls from 0.006 to 0.001 learns fast at first, and well in the end.
  void learn(Network& network, const Inputs& node, const TrainingTarget& target, float rate) {
    const int first = output_row(node.kind);
    const Row* outputs = &network.rows_[first];
    Row sums;
    for (int at = 0; at < vectors; ++at) sums[at] = network.rows_[first_kind_row + node.kind][at];
    for (std::size_t word = 0; word < words; ++word) {
      for (const int bit : EachBit(node.bits[word])) add(sums, network.rows_[64 * word + bit]);
    }
    const Guess guess =
        guess_of(dot(sums, outputs[0]), dot(sums, outputs[1]), dot(sums, outputs[2]), outputs[3]);
    const auto work_error = [](std::optional<float> wanted, float guessed, float weight) {
      return weight_of_work * weight * std::clamp(wanted.value_or(guessed) - guessed, -2.0F, 2.0F);
    };
    const Floats errors{
        target.reached - probability_of(guess.log_odds),
        work_error(target.log_work, guess.log_work, 1 - target.reached),
        work_error(target.log_work_to_succeed, guess.log_work_to_succeed, target.reached)};
    Row step;
    for (int at = 0; at < vectors; ++at) {
      Floats hidden = sums[at];
      keep_active(hidden, hidden);
      for (int output = 0; output < 3; ++output) {
        gradients_[first + output][at] += errors[output] * hidden;
      }
      step[at] = errors[0] * outputs[0][at] + 2 * errors[1] * outputs[1][at] +
                 2 * errors[2] * outputs[2][at];
      keep_active(step[at], sums[at]);
    }
    gradients_[first + 3][0] += errors;
    add(gradients_[first_kind_row + node.kind], step);
    has_kind_[node.kind] = true;
    for (std::size_t word = 0; word < words; ++word) {
      for (const int bit : EachBit(node.bits[word])) add(gradients_[64 * word + bit], step);
      has_input_[word] |= node.bits[word];
    }
    if (++examples_ % batch_size == 0) end_batch(network, rate);
  }

  std::uint64_t examples() const { return examples_; }

 private:
  static constexpr int batch_size = 32;
  static constexpr float weight_of_work = 0.3F;
  /// The weight of the latest batch in a mean square.
  static constexpr float latest_share = 0.005F;

  static void add(Row& sum, const Row& term) {
    for (int at = 0; at < vectors; ++at) sum[at] += term[at];
  }
  /// Clears the lanes of `values` in which `sums` is negative. A comparison would not become vector
  /// code on every processor.
  static void keep_active(Floats& values, const Floats& sums) {
    values = reinterpret_cast<Floats>(reinterpret_cast<Ints>(values) &
                                      ~(reinterpret_cast<Ints>(sums) >> 31));
  }
  static float dot(const Row& sums, const Row& weights) {
    Floats total{};
    for (int at = 0; at < vectors; ++at) {
      Floats product = sums[at] * weights[at];
      keep_active(product, sums[at]);
      total += product;
    }
    return ((total[0] + total[4]) + (total[2] + total[6])) +
           ((total[1] + total[5]) + (total[3] + total[7]));
  }

  void end_batch(Network& network, float rate) {
    for (std::size_t word = 0; word < words; ++word) {
      for (const int bit : EachBit(std::exchange(has_input_[word], 0))) {
        update(network, static_cast<int>(64 * word) + bit, rate);
      }
    }
    for (int kind = 0; kind < Inputs::kinds; ++kind) {
      if (!std::exchange(has_kind_[kind], false)) continue;
      update(network, first_kind_row + kind, rate);
      for (int row = 0; row < 4; ++row) {
        update(network, output_row(kind) + row, row < 3 ? 0.3F * rate : 2 * rate);
      }
    }
    ++network.version_;
  }

  void update(Network& network, int row, float rate) {
    // The means start at zero, so at first they hold only a part of their full weight.
    filled_[row] += latest_share * (1 - filled_[row]);
    const float factor = rate * std::sqrt(filled_[row]);
    for (int at = 0; at < vectors; ++at) {
      Floats& gradient = gradients_[row][at];
      Floats& square = mean_squares_[row][at];
      square += latest_share * (gradient * gradient + 1e-6F - square);
      // Halving the exponent gives the inverse square root to within 4%.
      const Ints inverse_root = 0x5F3759DF - (reinterpret_cast<Ints>(square) >> 1);
      network.rows_[row][at] += factor * gradient * reinterpret_cast<Floats>(inverse_root);
      gradient = Floats{};
    }
    network.round(row);
  }

  std::array<Row, row_count> gradients_{};
  std::array<Row, row_count> mean_squares_{};
  std::array<float, row_count> filled_{};
  /// What the present batch has met.
  std::array<std::uint64_t, words> has_input_{};
  std::array<bool, Inputs::kinds> has_kind_{};
  std::uint64_t examples_ = 0;
};

/// A network that one thread both trains and asks.
template <class Inputs, int Width = 32>
struct OnlineNetwork {
  Guess guess(const Inputs& node) { return network.guess(node, last); }
  void learn(const Inputs& node, const TrainingTarget& target, float rate) {
    trainer.learn(network, node, target, rate);
  }

  Network<Inputs, Width> network;
  typename Network<Inputs, Width>::Trainer trainer;
  typename Network<Inputs, Width>::Accumulator last;
};

/// The network that a tree asks for, if any.
template <class T>
struct NetworkFor {};

template <HasFeatures T>
struct NetworkFor<T> : OnlineNetwork<decltype(std::declval<const T&>().features(
                           std::declval<typename T::Node>(), drawn))> {};

}  // namespace solve::search
