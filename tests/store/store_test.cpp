#include <functional>

#include <doctest/doctest.h>
#include <fcntl.h>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/saving/saved_solve.hpp"
#include "solver/store/bytes.hpp"
#include "solver/store/compressor.hpp"
#include "solver/store/verify.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::store_tests {

using Tamper =
    std::function<void(TableHeader&, std::vector<std::vector<std::uint8_t>>& cells_by_tier)>;

/// Writes the table again with some change, under correct checksums.
void forge(const std::string& from, const std::string& to, const Tamper& tamper) {
  const TableFile original = TableFile::open(from);
  const auto bytes_of = [&](const StoredArray& array) {
    std::vector<std::uint8_t> bytes(array.bytes);
    original.read_array(array, bytes);
    return bytes;
  };
  TableHeader header = original.header();
  std::vector<std::vector<std::uint8_t>> cells;
  for (const StoredTier& tier : original.tiers()) cells.push_back(bytes_of(tier.cells));
  tamper(header, cells);
  const File file = File::open(to, O_WRONLY | O_CREAT | O_TRUNC);
  TableWriter writer(file, header);
  for (const StoredTier& tier : original.tiers()) {
    writer.add_tier(tier.id, tier.stage, cells[tier.id].size() / cell_bytes(header.cells));
    for (const std::vector<std::uint8_t>& bytes : {cells[tier.id], bytes_of(tier.keys)}) {
      for (std::size_t at = 0; at < bytes.size(); at += header.block_bytes) {
        writer.add_block(Compressor().frame_of(
            std::span(bytes).subspan(at,
                                     std::min<std::size_t>(header.block_bytes, bytes.size() - at)),
            1));
      }
    }
  }
  writer.finish();
}

Verification verified(const AnyGame& game, const std::string& path) {
  return verify_table(game, TableFile::open(path), std::nullopt, {});
}

TEST_CASE("a saved table answers as the one in memory does, in either storage and any block size") {
  const ScratchFolder folder;
  for (const auto& [name, rules, storage] : {std::tuple{"fourmi", "board=triangle", Storage::dense},
                                             {"fourmi", "size=3 take=3", Storage::hashed},
                                             {"connect4", "columns=4 rows=3", Storage::hashed}}) {
    const auto game = built_in(name, rules);
    const auto expected = solved(*game, storage);
    const SavedSolve saved =
        solve_to_file(*game, {storage, game->start()}, folder.path("table"), {});
    // Cells and keys then straddle blocks.
    forge(folder.path("table"), folder.path("odd"),
          [](TableHeader& header, auto& /*cells*/) { header.block_bytes = 67; });
    const TableFile odd_file = TableFile::open(folder.path("odd"));
    const FileTable odd(*game, TableFile::open(folder.path("odd")), space_for(*game, odd_file, {}));
    const PositionGraph graph(*game, game->start(), {.up_to_symmetry = false}, {});
    for (NodeId node = 0; node < graph.size(); ++node) {
      REQUIRE((saved.table->probe(graph.state(node)) == expected->probe(graph.state(node))));
      REQUIRE((odd.probe(graph.state(node)) == expected->probe(graph.state(node))));
    }
    CHECK((saved.table->counts() == expected->counts()));
    CHECK(verified(*game, folder.path("odd")).checked_slots == expected->slots());
  }
}

TEST_CASE("verification finds a flipped bit in any byte, and any truncation") {
  const ScratchFolder folder;
  for (const Storage storage : {Storage::dense, Storage::hashed}) {
    const auto game = built_in("fourmi", "board=triangle size=3");
    solve_to_file(*game, {storage, game->start()}, folder.path("table"), {});
    const std::string whole = contents_of(folder.path("table"));
    for (std::size_t at = 0; at < whole.size(); ++at) {
      std::string flipped = whole;
      flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
      REQUIRE_THROWS_AS(verified(*game, folder.write("bad", flipped)), DamagedTable);
      REQUIRE_THROWS_AS(TableFile::open(folder.write("bad", whole.substr(0, at))), DamagedTable);
    }
  }
}

TEST_CASE("verification catches lies told under correct checksums") {
  const ScratchFolder folder;
  const auto game = built_in("fourmi", "board=triangle");
  const std::string good = folder.path("good");
  const std::string bad = folder.path("bad");
  solve_to_file(*game, {Storage::dense, game->start()}, good, {});
  const auto space = game->engines().space(Storage::dense, {}, {});
  const State victim = game->parse("ooo.o.oo../o...../.../.");
  const Slot slot = space->locate(victim).value();

  SUBCASE("a wrong value, or a wrong distance") {
    for (const Outcome lie : {Outcome::win(6), Outcome::loss(7), Outcome::draw()}) {
      forge(good, bad, [&](TableHeader& /*header*/, auto& cells) {
        cells[slot.tier][slot.index] = to_narrow(lie);
      });
      const WrongSlot wrong = verified(*game, bad).wrong.value();
      CHECK((wrong.slot == slot));
      CHECK((game->engines().key(wrong.position.value()) == game->engines().key(victim)));
      CHECK((wrong.stored == lie));
      CHECK((wrong.expected == Outcome::loss(5)));
      CHECK(verify_table(*game, TableFile::open(bad), Sample{1'000'000, 1}, {}).wrong.has_value());
    }
  }
  SUBCASE("wrong counts") {
    forge(good, bad, [](TableHeader& header, auto& /*cells*/) { ++header.counts->win; });
    CHECK_THROWS_AS(verified(*game, bad), DamagedTable);
  }
  SUBCASE("a tier cut short") {
    forge(good, bad, [](TableHeader& /*header*/, auto& cells) { cells.back().pop_back(); });
    CHECK_THROWS_AS(verified(*game, bad), DamagedTable);
  }
  SUBCASE("another encoding") {
    forge(good, bad, [](TableHeader& header, auto& /*cells*/) { ++header.encoding; });
    CHECK_THROWS_WITH_AS(verified(*game, bad), doctest::Contains("encoding"), InputError);
  }
  SUBCASE("a newer format") {
    std::string bytes = contents_of(good);
    bytes[8] = 2;
    std::string preamble = bytes.substr(0, 48);
    put_number(preamble, checksum(preamble));
    CHECK_THROWS_WITH_AS(TableFile::open(folder.write("bad", preamble + bytes.substr(56))),
                         doctest::Contains("format version 2"), InputError);
  }
}

TEST_CASE("a solve that spills to disk writes the same bytes, and verifies in little memory") {
  const ScratchFolder folder;
  const auto game = built_in("fourmi", "board=triangle size=5");
  const Plan plan(*game->engines().space(Storage::dense, {}, {}), {}, Method::fastest, {});
  const Budget tight{plan.spilling_bytes()};
  REQUIRE(tight.memory < plan.resident_bytes(1));
  solve_to_file(*game, {Storage::dense, game->start()}, folder.path("roomy"), {});
  solve_to_file(*game, {Storage::dense, game->start()}, folder.path("tight"), tight);
  CHECK((contents_of(folder.path("roomy")) == contents_of(folder.path("tight"))));
  CHECK_THROWS_AS(solve_to_file(*game, {Storage::dense, game->start()}, folder.path("none"),
                                {tight.memory - 1}),
                  ResourceError);
  CHECK(verify_table(*game, TableFile::open(folder.path("tight")), Sample{5000, 7}, {1 << 10})
            .checked_slots == 5000);
}

}  // namespace solve::testing::store_tests
