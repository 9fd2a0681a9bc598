// Guesses which move wins with the least work, and learns from every search. It only orders moves.
//
// Three networks share the game by its empty cells. The late one has examples in plenty. The middle
// one has fewer, and studies each many times. The early one would wait hours for its first, so it
// learns in rehearsals, from what the networks say two plies further on.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "games/coucou/engines/siege/findings.hpp"
#include "solver/base/random.hpp"
#include "solver/search/network.hpp"

namespace solve::coucou::siege {

class Adviser {
 public:
  /// The moves of a node with at least so many empty cells are judged by that network.
  static constexpr int middle_cells = 11;
  static constexpr int early_cells = 19;

  Adviser(const Ground& ground, const Findings& findings, std::uint64_t seed);

  /// Lists the moves that neither the rules nor the table settle, and tallies the others. Stops
  /// at one that wins.
  void list_moves(const Node& node, Tally& tally, std::vector<OpenMove>& moves) const;
  /// Sorts them, the best first. Returns whether that one is likely to win.
  bool order(const Node& node, std::span<OpenMove> moves);
  /// `parent_cells` is the number of empty cells before the move into the node.
  void learn(const Node& node, int parent_cells, Side winner, std::uint64_t work);

  /// Teaches the early network about this node, from a look two plies ahead.
  void rehearse(const Node& node);
  /// A good move, or at times a random one, for a node whose winner is not evident.
  Node rehearsal_move(const Node& node);

  /// Those of all its networks, so that several advisers can adopt their mean.
  std::vector<float> weights();
  void adopt(std::span<const float> weights);

 private:
  using Features = search::Features<5, 2 * (StockSets::most_cells + 1)>;

  struct Example {
    Node node;
    search::TrainingTarget lesson;
  };

  /// The latest examples.
  struct Notebook {
    void add(const Example& example, std::size_t capacity);

    std::vector<Example> examples;
    std::uint64_t added = 0;
  };

  template <class Visit>
  void visit_weights(Visit visit);
  Features features(const Node& node) const;
  search::Guess guess(const Node& node, int parent_cells);
  template <class Network>
  void study(Network& network, Notebook& notebook, const Example& example, std::uint64_t repeats);
  /// A penalty for the move into the node, from the best answer to each reply.
  float look_ahead(const Node& node, int turns);
  float best_answer(const Node& reply, int turns);

  const Ground& ground_;
  const Findings& findings_;
  Random random_;
  /// By the side to move.
  std::array<search::Network<Features, 32>, 2> late_;
  search::Network<Features, 64> middle_;
  search::Network<Features, 128> early_;
  /// By empty cells, so that the many late examples do not crowd out the others.
  std::array<Notebook, StockSets::most_cells + 1> searched_;
  Notebook rehearsed_;
  /// By the turns that are left to look ahead.
  std::array<std::vector<OpenMove>, 3> replies_;
  std::array<std::vector<OpenMove>, 3> answers_;
};

}  // namespace solve::coucou::siege
