#include <doctest/doctest.h>

#include "solver/api/game_adapter.hpp"
#include "solver/conformance/suite.hpp"
#include "tests/support/coin_row.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::conformance_tests {

/// The name of the first check that fails.
template <Game G = CoinRow>
std::string first_failure(std::string_view rules) {
  const auto game = make_any_game<G>(rules_from(G::info(), rules));
  for (const ConformanceCheck& check : check_conformance(*game, {.games = 10}, {})) {
    if (check.status == ConformanceCheck::Status::failed) return check.name;
  }
  return "";
}

TEST_CASE("selftest finds a wrong margin, and a wrong extra turn") {
  CHECK(first_failure("fault=margin") == "margins agree with results");
  CHECK(first_failure("fault=mover") == "the turn passes unless a move says otherwise");
}

struct DeniesExtraTurns : CoinRow {
  using CoinRow::CoinRow;
  bool has_extra_turns() const { return false; }
};

TEST_CASE("selftest finds extra turns in a game that says it has none") {
  CHECK(first_failure<DeniesExtraTurns>("") == "the turn passes unless a move says otherwise");
}

struct RunsOutOfMemory : CoinRow {
  using CoinRow::CoinRow;
  Position parse(std::string_view /*text*/) const { throw std::bad_alloc(); }
  int margin(const Position& row) const { return -row.lead; }
};

TEST_CASE("selftest does not blame a game for a lack of memory") {
  CHECK(first_failure<RunsOutOfMemory>("") == "margins agree with results");
}

}  // namespace solve::testing::conformance_tests
