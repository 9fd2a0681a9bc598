#pragma once

#include <memory>

#include "games/coucou/engines/facts.hpp"
#include "solver/model/oracle.hpp"

namespace solve::coucou {

/// The rules, with a search that is tuned for them, and facts for its proofs.
class TunedCoucou : public Coucou {
 public:
  using Coucou::Coucou;

  std::unique_ptr<Oracle> searcher(std::uint64_t memory) const;
  std::shared_ptr<const DrawFacts> draw_facts() const { return draw_facts_of(*this); }
};

}  // namespace solve::coucou
