// Checks that a side holds, by the rules and by the game's facts. It trusts nothing of its steps.
#pragma once

#include <deque>
#include <functional>

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/model/draw_facts.hpp"
#include "solver/model/proof.hpp"

namespace solve {

/// A position is claimed only once its proof is whole, since only then are its needs known. Claims
/// serve all later lemmas too.
class FactChecker {
 public:
  /// Gives the step for each position, depth first.
  using Steps = std::function<ProofStep(const AndOrNode& at)>;

  /// The game must have facts.
  explicit FactChecker(const AnyGame& game) : game_(game), facts_(game.draw_facts()) {}

  /// Throws BadProof at the first fault, and ResourceError past the budget. The claims made until
  /// then still hold.
  void check(const AndOrNode& root, const Steps& next_step, const Budget& budget);

  /// Whether a step of kind `claimed` would pass here, in an unfinished game that is no sure hold.
  bool has_claim(const AndOrNode& at) const { return claim_for(at) != nullptr; }
  const DrawFacts& facts() const { return *facts_; }
  std::uint64_t steps() const { return steps_; }
  std::uint64_t claims() const;
  std::uint64_t bytes() const;
  void forget_claims() { claims_ = {}; }

 private:
  using Key = DrawFacts::Key;
  using Needs = DrawFacts::Needs;

  struct KeyHash {
    using is_avalanching = void;
    std::uint64_t operator()(const Key& key) const {
      return hash_words(std::array{std::uint64_t{key[0]} << 32 | key[1], std::uint64_t{key[2]}});
    }
  };
  using Map = boost::unordered_flat_map<Key, Needs, KeyHash>;

  static std::size_t part_of(const Key& key) { return KeyHash()(key) >> 8 & 0xFF; }
  const Needs* claim_for(const AndOrNode& at) const;
  void claim(const AndOrNode& at, const Needs& needs);
  Needs follow(const AndOrNode& at, std::size_t depth);
  Needs follow_moves(const AndOrNode& at, const ProofStep& step, std::size_t depth);
  [[noreturn]] void refuse(const AndOrNode& at, std::string_view fault) const;

  const AnyGame& game_;
  std::shared_ptr<const DrawFacts> facts_;
  /// In many parts, so that little memory is held twice while one grows.
  std::array<Map, 256> claims_;
  /// By depth.
  std::deque<std::vector<Successor>> moves_;
  const Steps* next_step_ = nullptr;
  const Budget* budget_ = nullptr;
  std::uint64_t steps_ = 0;
};

}  // namespace solve
