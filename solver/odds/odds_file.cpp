#include "solver/odds/odds_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/base/replacement.hpp"
#include "solver/odds/strategy.hpp"
#include "solver/store/bytes.hpp"
#include "solver/store/compressor.hpp"
#include "solver/text.hpp"

namespace solve::odds {
namespace {

constexpr std::string_view odds_magic = "SOLVEOD\n";
constexpr std::uint64_t block_positions = 8192;
constexpr std::uint64_t longest_record = 1 << 20;
constexpr int most_payoff = 1 << 16;
constexpr std::string_view other_positions = "it has other positions than the game";

void write_record(const File& file, std::string_view body) {
  std::string bytes;
  put_text(bytes, body);
  put_number(bytes, checksum(body));
  file.write(bytes);
}

}  // namespace

TableSubject subject_of(const ChanceGame& game, const State& root) {
  return {game.traits().identity, game.format(root), Storage::hashed};
}

void write_odds(const OddsTable& table, const File& file) {
  std::string header;
  put_number(header, OddsFile::version);
  put_number<std::uint64_t>(header, table.size());
  put_number<std::int32_t>(header, table.payoffs().lowest);
  put_number<std::int32_t>(header, table.payoffs().highest);
  put_text(header, subject_of(table.game(), table.root()).text());
  file.write(odds_magic);
  write_record(file, header);

  Compressor compressor;
  std::string block;
  for (Node node = 0; node < table.size(); ++node) {
    const State key = table.position(node);
    for (std::size_t i = 0; i < table.game().traits().key_words; ++i)
      put_number(block, key.words[i]);
    put_number(block, table.marks()[node]);
    put_number(block, table[node]);
    if ((node + 1) % block_positions == 0 || node + 1 == table.size()) {
      write_record(file, compressor.frame_of(bytes_of(block), 1));
      block.clear();
    }
  }
}

OddsFile::OddsFile(const std::string& path) : file_(File::open(path, O_RDONLY)) {
  if (const auto kind = solved_work_in(path); kind != odds_file_kind) {
    throw InputError(
        fmt::format("{} is {}not {}", in_quotes(path), kind ? *kind + ", " : "", odds_file_kind));
  }
  first_block_ = odds_magic.size();
  const std::string header = record_at(first_block_);
  ByteReader reader(header);
  if (const auto stored = reader.number<std::uint32_t>(); stored != version) {
    throw InputError(fmt::format("{} has format {}, and this release reads format {}",
                                 in_quotes(path), stored, version));
  }
  positions_ = reader.number<std::uint64_t>();
  payoffs_ = {reader.number<std::int32_t>(), reader.number<std::int32_t>()};
  if (positions_ == 0 || payoffs_.lowest > payoffs_.highest || payoffs_.lowest < -most_payoff ||
      payoffs_.highest > most_payoff) {
    refuse("its header is wrong");
  }
  subject_ = TableSubject::parse(reader.text());
}

void OddsFile::refuse(std::string_view cause) const {
  throw DamagedTable(fmt::format("the table {} is damaged: {}", file_.name(), cause));
}

std::string OddsFile::record_at(std::uint64_t& offset) const {
  const auto take = [&](std::uint64_t length) {
    std::string bytes = file_.read_at(offset, std::min(length, longest_record));
    if (bytes.size() != length) refuse("it is cut short, or a length in it is wrong");
    offset += length;
    return bytes;
  };
  const auto take_number = [&] { return ByteReader(take(8)).number<std::uint64_t>(); };
  std::string body = take(take_number());
  if (take_number() != checksum(body)) refuse("a checksum does not match");
  return body;
}

void OddsFile::require_game(const ChanceGame& game) const {
  if (subject_.source_digest == game.traits().identity.source_digest) return;
  throw InputError(subject_.game == game.info().name
                       ? "the game file has changed since this table was made from it"
                       : fmt::format("the table {} is of the game {}, not of {}", file_.name(),
                                     in_quotes(subject_.game), in_quotes(game.info().name)));
}

State OddsFile::root(const ChanceGame& game) const {
  require_game(game);
  return game.parse(subject_.root);
}

void OddsFile::refuse_bounds(const ChanceGame& game, const State& position) const {
  refuse(fmt::format("the bounds of \"{}\" do not follow from its moves", game.format(position)));
}

template <class Visit>
void OddsFile::visit_block(const ChanceGame& game, std::uint64_t block, std::uint64_t& offset,
                           Visit visit) const {
  const GameTraits& traits = game.traits();
  std::vector<std::uint8_t> bytes(std::min(block_positions, positions_ - block * block_positions) *
                                  (8 * traits.key_words + sizeof(Mark) + sizeof(Bounds)));
  if (!decompress(record_at(offset), bytes)) refuse("a block cannot be read");
  State key;
  for (ByteReader reader(text_of(bytes)); !reader.at_end();) {
    for (std::size_t i = 0; i < traits.key_words; ++i) {
      key.words[i] = reader.number<std::uint64_t>();
      if ((key.words[i] & ~traits.key_mask.words[i]) != 0) refuse(other_positions);
    }
    const auto mark = reader.number<Mark>();
    visit(key, mark, reader.number<Bounds>());
  }
}

// The keys come first, since they give each position its number.
std::unique_ptr<OddsTable> OddsFile::read(const ChanceGame& game, const Budget& budget) const {
  const State solved = root(game);
  const GameTraits& traits = game.traits();
  const std::size_t words = traits.key_words;
  require_room_for_table(positions_, budget);
  MemoryMeter meter(budget.memory);
  const Packer packer(traits.key_mask.words.data(), words);
  std::array<KeySet, shard_count> shards;
  std::vector<std::uint64_t> offsets;
  std::uint64_t offset = first_block_;
  std::array<std::uint64_t, Reached::head_words + max_position_bytes / 8> reached{};
  for (std::uint64_t block = 0; block * block_positions < positions_; ++block) {
    budget.check();
    budget.report("reading the table", block * block_positions, positions_);
    offsets.push_back(offset);
    visit_block(game, block, offset, [&](const State& key, Mark mark, Bounds /*bounds*/) {
      reached[0] = hash_words({key.words.data(), words});
      std::ranges::copy(key.words, &reached[Reached::head_words]);
      KeySet& set = shards[shard_of(HashPlace(reached[0], 1))];
      set.mark(set.add({reached.data()}, words, packer, meter)) = mark;
    });
  }
  if (offset != file_.size()) refuse("it goes on past its end");
  auto table = std::make_unique<OddsTable>(
      game, solved, Positions{KeyTier(shards, {words, 0}, packer, 1, true, meter), payoffs_});
  const PayoffRange usual;
  const bool has_usual_payoffs =
      payoffs_.lowest == usual.lowest && payoffs_.highest == usual.highest;
  if (table->size() != positions_ || table->find(solved) == no_node ||
      !(has_usual_payoffs || table->is_for_score())) {
    refuse(other_positions);
  }
  parallel_each(offsets.size(), [&](std::uint64_t block) {
    budget.check();
    visit_block(game, block, offsets[block], [&](const State& key, Mark /*mark*/, Bounds stored) {
      // Bounds that are in order are also in range, which the proof relies on. NaN is in no order.
      const Bounds own = narrower(stored, table->widest());
      const bool is_in_order = own[mover] + own[opponent] >= 0;
      if (!is_in_order && own != table->of_payoff(payoffs_.lowest)) refuse_bounds(game, key);
      (*table)[table->find_key(key)] = own;
    });
  });
  return table;
}

OddsFile::Verified OddsFile::verify(const ChanceGame& game, const Budget& budget) const {
  const std::unique_ptr<OddsTable> table = read(game, budget);
  if (const auto node = OddsStrategy(*table, PartFinder::usual_size, budget).unproved_position()) {
    refuse_bounds(game, table->position(*node));
  }
  return {table->size(), interval_of((*table)[table->find(table->root())], table->goal())};
}

}  // namespace solve::odds
