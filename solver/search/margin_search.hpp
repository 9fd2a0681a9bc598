// Margins by search. "Can the mover reach a margin of n?" is a game that is won or lost, which the
// ordinary search answers. A few such games close in on the margin.
#pragma once

#include <functional>
#include <memory>

#include "solver/model/margin.hpp"
#include "solver/search/search.hpp"

namespace solve {
namespace search {

/// The game in which the mover wins by reaching the margin `need`.
template <Playable G>
class MarginTree {
  using Inner = GameTree<G>;
  using InnerKey = decltype(std::declval<const Inner&>().key(std::declval<typename Inner::Node>()));

 public:
  struct Node {
    typename Inner::Node inner;
    int need;
  };
  static constexpr Tuning tuning = Inner::tuning;
  static constexpr bool finds_loops = Inner::finds_loops;

  /// The root needs what `root_need` is when it is asked about.
  MarginTree(const G& game, const int& root_need)
      : game_(&game), inner_(game), root_need_(&root_need) {}

  bool can_loop() const { return inner_.can_loop(); }
  Node root(const State& state) const { return {inner_.root(state), *root_need_}; }
  Turn turn_into(const Node& node) const { return inner_.turn_into(node.inner); }

  auto key(const Node& node) const {
    std::array<std::uint64_t, (sizeof(InnerKey) + 7) / 8 + 1> words{};
    const InnerKey inner = inner_.key(node.inner);
    std::memcpy(words.data(), &inner, sizeof inner);
    words.back() = static_cast<std::uint32_t>(node.need);
    return words;
  }

  Bounds bounds(const Node& node) const {
    if (!game_->result(node.inner.position)) return {};
    return Bounds::exactly(game_->margin(node.inner.position) >= node.need ? won : -won);
  }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    const auto offer = [&](const typename Inner::Node& next, Ordering ordering) {
      const bool stays = inner_.turn_into(next) == Turn::stays;
      return visit(Node{next, stays ? node.need : 1 - node.need}, ordering);
    };
    // A game's candidate moves keep the value, but need not keep the margin.
    inner_.template expand<false>(node.inner, offer);
  }

 private:
  const G* game_;
  Inner inner_;
  const int* root_need_;
};

class MarginSearch final : public MarginOracle {
 public:
  /// `make` gives a search of the game in which the root needs what its argument then is.
  explicit MarginSearch(const std::function<std::unique_ptr<Oracle>(const int&)>& make)
      : search_(make(need_)) {}

  std::optional<int> margin(const State& state, Value value, const Budget& budget) override;
  std::optional<bool> reaches(const State& state, int margin, const Budget& budget) override;
  std::optional<int> plies(const State& state, int margin, const Budget& budget) override;

 private:
  int need_ = 0;
  std::unique_ptr<Oracle> search_;
};

}  // namespace search

/// The game must outlive it.
template <Playable G>
requires HasMargin<G> std::unique_ptr<MarginOracle> make_margin_searcher(const G& game,
                                                                         std::uint64_t memory) {
  return std::make_unique<search::MarginSearch>([&](const int& need) {
    return search::make_tree_searcher(search::MarginTree<G>(game, need), memory,
                                      search::weak_solver_maker(game, &need));
  });
}

}  // namespace solve
