#include "solver/odds/odds_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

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

void write_odds(const OddsTable& table, const State& root, const File& file) {
  const ChanceGraph& graph = table.graph();
  std::string header;
  put_number(header, OddsFile::version);
  put_number<std::uint64_t>(header, graph.position_count());
  put_text(header, subject_of(table.game(), root).text());
  file.write(odds_magic);
  write_record(file, header);

  Compressor compressor;
  std::string block;
  std::uint64_t written = 0;
  for (Node node = 0; node < graph.size(); ++node) {
    if (!graph.is_position(node)) continue;
    const State key = graph.position(node);
    for (std::size_t i = 0; i < table.game().traits().key_words; ++i)
      put_number(block, key.words[i]);
    put_number(block, table[node]);
    ++written;
    if (written % block_positions == 0 || written == graph.position_count()) {
      write_record(file, compressor.frame_of(bytes_of(std::exchange(block, {})), 1));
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

State OddsFile::root(const ChanceGame& game) const {
  if (subject_.source_digest != game.traits().identity.source_digest) {
    throw InputError("the game file has changed since this table was made from it");
  }
  return game.parse(subject_.root);
}

OddsTable OddsFile::read(const ChanceGame& game, const Budget& budget) const {
  OddsTable table(game, root(game), budget);
  const ChanceGraph& graph = table.graph();
  const auto refuse_bounds = [&](Node node) {
    refuse(fmt::format("the bounds of \"{}\" do not follow from its moves",
                       game.format(graph.position(node))));
  };
  if (positions_ != graph.position_count()) refuse("it has other positions than the game");
  const std::size_t key_words = game.traits().key_words;
  std::uint64_t offset = first_block_;
  for (std::uint64_t first = 0; first < positions_; first += block_positions) {
    budget.check();
    std::vector<std::uint8_t> block(std::min(block_positions, positions_ - first) *
                                    (8 * key_words + sizeof(Bounds)));
    if (!decompress(record_at(offset), block)) refuse("a block cannot be read");
    for (ByteReader reader(text_of(block)); !reader.at_end();) {
      State key;
      for (std::size_t i = 0; i < key_words; ++i) key.words[i] = reader.number<std::uint64_t>();
      const auto stored = reader.number<Bounds>();
      const Node node = graph.find(key);
      if (node == no_node) refuse("it has other positions than the game");
      if (table.is_hopeless(node)) continue;
      // Bounds that are in order are also in range, which the proof relies on. NaN is in no order.
      Bounds& own = table[node];
      own = {std::min(stored[0], own[0]), std::min(stored[1], own[1])};
      const bool is_in_order = own[mover] + own[opponent] >= 0;
      if (!is_in_order) refuse_bounds(node);
    }
  }
  if (offset != file_.size()) refuse("it goes on past its end");
  if (const auto node = unproved_position(table, budget)) refuse_bounds(*node);
  return table;
}

}  // namespace solve::odds
