#pragma once

#include <memory>

#include "games/connect4/connect4.hpp"
#include "solver/model/oracle.hpp"

namespace solve::connect4 {

/// The rules, with a search that is tuned for them.
class TunedConnect4 : public Connect4 {
 public:
  using Connect4::Connect4;

  std::unique_ptr<Oracle> searcher(std::uint64_t memory) const;
};

}  // namespace solve::connect4
