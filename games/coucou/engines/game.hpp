#pragma once

#include <memory>

#include "games/coucou/coucou.hpp"
#include "solver/model/oracle.hpp"

namespace solve::coucou {

/// The rules, with a search that is tuned for them.
class TunedCoucou : public Coucou {
 public:
  using Coucou::Coucou;

  std::unique_ptr<Oracle> searcher(std::uint64_t memory) const;
};

}  // namespace solve::coucou
