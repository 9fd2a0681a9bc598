#include <doctest/doctest.h>

#include "solver/search/hash_table.hpp"
#include "solver/search/transposition_table.hpp"

namespace solve::search {
namespace {

constexpr Bounds nothing{-won, won};

TEST_CASE("keys with one hash are still told apart, and bounds add up") {
  HashTable<2> table(1 << 20);
  CHECK(table.probe({0, 0}, 5) == nothing);
  CHECK(table.store({1, 2}, 5, {win_in(9), won}, 1));
  CHECK(table.probe({1, 3}, 5) == nothing);
  CHECK(table.probe({0, 2}, 5) == nothing);
  CHECK_FALSE(table.store({1, 2}, 5, {-won, win_in(7)}, 1));
  CHECK(table.probe({1, 2}, 5) == Bounds{win_in(9), win_in(7)});
}

TEST_CASE("the key of all zeros is stored once, even when growth empties an earlier way") {
  for (std::uint64_t neighbour = 1; neighbour < 20; ++neighbour) {
    HashTable<1> table(1 << 30);
    const std::uint64_t hash = HashTable<1>::hash({0});
    table.store({neighbour}, hash, Bounds::exactly(drawn), 1);
    CHECK(table.store({0}, hash, {loss_in(7), won}, 1));
    table.grow();
    CHECK_FALSE(table.store({0}, hash, {loss_in(8), won}, 1));
    CHECK(table.probe({0}, hash) == Bounds{loss_in(8), won});
  }
}

TEST_CASE("a full bucket keeps what took the most work") {
  HashTable<1> table(0);
  table.store({7}, 0, Bounds::exactly(drawn), 1000);
  for (std::uint64_t key = 10; key < 100; ++key) table.store({key}, 0, Bounds::exactly(1), 10);
  CHECK(table.probe({7}, 0) == Bounds::exactly(drawn));
  CHECK(table.probe({99}, 0) == Bounds::exactly(1));
}

TEST_CASE("entries of an earlier era still answer, but give way first") {
  HashTable<1> table(0);
  for (std::uint64_t era = 0; era < 9; ++era) {
    table.store({1000 + era}, 0, Bounds::exactly(drawn), 1 << 20);
    REQUIRE(table.age(100));
    CHECK(table.probe({1000 + era}, 0) == Bounds::exactly(drawn));
    for (std::uint64_t key = 10; key < 100; ++key) table.store({key}, 0, Bounds::exactly(1), 1);
    CHECK(table.probe({1000 + era}, 0) == nothing);
  }
}

TEST_CASE("growing loses nothing and stops at the memory given, and clearing leaves nothing") {
  constexpr std::uint64_t memory = 3'000'000;
  constexpr std::uint64_t keys = 9000;
  HashTable<1> table(memory);
  const auto probe = [&](std::uint64_t key) {
    return table.probe({key}, HashTable<1>::hash({key}));
  };
  std::vector<Bounds> before;
  for (std::uint64_t key = 0; key < keys; ++key) {
    table.store({key}, HashTable<1>::hash({key}), Bounds::exactly(static_cast<Score>(key % won)),
                1);
  }
  before.reserve(keys);
  for (std::uint64_t key = 0; key < keys; ++key) before.push_back(probe(key));
  CHECK(std::ranges::count(before, nothing) < keys / 4);
  while (table.should_grow(memory)) table.grow();
  CHECK(table.bytes() <= memory);
  CHECK(table.bytes() > memory * 99 / 100);
  for (std::uint64_t key = 0; key < keys; ++key) REQUIRE(probe(key) == before[key]);

  table.clear();
  while (table.should_grow(memory)) table.grow();
  for (std::uint64_t key = 0; key < keys; ++key) REQUIRE(probe(key) == nothing);
}

TEST_CASE("growth that runs out of time forgets entries, and mixes up none" *
          doctest::test_suite("slow")) {
  constexpr std::uint64_t keys = 20'000;
  const auto bounds_of = [](std::uint64_t key) {
    return Bounds::exactly(static_cast<Score>(key % won));
  };
  HashTable<1> table(64 << 20);
  const auto store_all = [&] {
    for (std::uint64_t key = 0; key < keys; ++key) {
      table.store({key}, HashTable<1>::hash({key}), bounds_of(key), 1);
    }
  };
  const auto count_known = [&] {
    std::uint64_t known = 0;
    for (std::uint64_t key = 0; key < keys; ++key) {
      const Bounds found = table.probe({key}, HashTable<1>::hash({key}));
      REQUIRE((found == nothing || found == bounds_of(key)));
      known += found == nothing ? 0 : 1;
    }
    return known;
  };
  while (table.bytes() < 16 << 20) table.grow();
  store_all();
  table.grow(Budget().within(0));
  CHECK(count_known() < keys);
  store_all();
  table.grow();
  CHECK(count_known() == keys);
}

TEST_CASE("only what happens within the plies carries over to another game") {
  CHECK(within_plies(Bounds::exactly(win_in(5)), 5) == Bounds::exactly(win_in(5)));
  CHECK(within_plies(Bounds::exactly(loss_in(5)), 5) == Bounds::exactly(loss_in(5)));
  for (const Score score : {win_in(6), loss_in(6), any_win, drawn}) {
    CHECK(within_plies(Bounds::exactly(score), 5) == Bounds{loss_in(6), win_in(6)});
  }
  CHECK(within_plies({win_in(9), win_in(3)}, 5) == Bounds{loss_in(6), win_in(3)});
}

}  // namespace
}  // namespace solve::search
