#include "tests/fuzz/targets.hpp"

#include <sys/mman.h>

#include "solver/model/game_engines.hpp"
#include "solver/model/moves.hpp"
#include "solver/proofs/proof_checker.hpp"
#include "solver/store/bytes.hpp"
#include "solver/store/compressor.hpp"
#include "solver/store/verify.hpp"
#include "solver/text.hpp"
#include "tests/support/solving.hpp"
#include "tools/claims/claim.hpp"
#include "tools/cli/command.hpp"
#include "tools/games/rambots/scenario_file.hpp"
#include "tools/input/document.hpp"
#include "tools/input/text_file.hpp"

namespace solve::testing {
namespace {

template <void (*Parse)(std::string_view)>
bool accepts(std::string_view bytes) {
  try {
    Parse(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const ResourceError&) {
    return false;
  }
}

/// The input is a game's name and rules on one line, then the text to parse.
std::pair<std::unique_ptr<AnyGame>, std::string_view> game_and_text(std::string_view bytes,
                                                                    bool infer) {
  const std::string_view heading = bytes.substr(0, bytes.find('\n'));
  const std::string_view text = bytes.substr(std::min(bytes.size(), heading.size() + 1));
  const std::vector<std::string> words = words_of(heading);
  const tools::GameEntry& entry = tools::game_named(catalog(), words.empty() ? "" : words[0]);
  if (!entry.make) throw InputError("no positions");
  Rules rules(entry.info.options);
  for (std::size_t i = 1; i + 1 < words.size(); i += 2) rules.set(words[i], words[i + 1]);
  if (infer && entry.infer_rules) entry.infer_rules(text, rules);
  return {entry.make(rules), text};
}

void read_position(std::string_view bytes) {
  const auto [game, text] = game_and_text(bytes, true);
  const State state = game->parse(text);
  if (game->parse(game->format(state)) != state) throw std::logic_error("it does not read back");
  game->draw(state);
  game->engines().key(state);
  if (!game->result(state) && named_moves(*game, state).empty()) throw std::logic_error("no move");
}

void read_moves(std::string_view bytes) {
  const auto [game, text] = game_and_text(bytes, false);
  game->format(play_moves(*game, game->start(), text));
}

tools::Document document_in(std::string_view bytes) {
  return tools::Document::parse(tools::decode_text(bytes), "input");
}

void read_claim_file(std::string_view bytes) { tools::read_claims(document_in(bytes), catalog()); }

void read_scenario_file(std::string_view bytes) {
  tools::read_scenario(document_in(bytes),
                       Rules(tools::game_named(catalog(), "rambots").info.options));
}

/// Mends the sizes and checksums that a mutation breaks, so that the code behind them is reached.
std::string resealed(std::string file) {
  constexpr std::size_t preamble = 56;
  if (file.size() < preamble) return file;
  ByteReader sizes(std::string_view(file).substr(12));
  const auto header_bytes = sizes.number<std::uint32_t>();
  const auto index_at = std::min<std::uint64_t>(sizes.number<std::uint64_t>(), file.size());
  std::string sealed = file.substr(0, 24);
  put_number<std::uint64_t>(sealed, file.size());
  put_number(sealed, checksum(file.substr(preamble, header_bytes)));
  put_number(sealed, checksum(file.substr(index_at)));
  put_number(sealed, checksum(sealed));
  return file.replace(0, preamble, sealed);
}

File file_of(std::string_view bytes) {
  File file(memfd_create("input", 0), "the input");
  file.write(bytes);
  return file;
}

void read_table(std::string_view bytes) {
  const auto open = [sealed = resealed(std::string(bytes))] { return TableFile(file_of(sealed)); };
  TableFile file = open();
  const tools::GameEntry& entry = tools::game_named(catalog(), file.header().game);
  if (!entry.make) throw InputError("no tables");
  Rules rules(entry.info.options);
  file.header().imply_rules(entry.info, rules);
  const auto game = entry.make(rules);
  const Budget budget = Budget{64 << 20}.within(5);
  const State root = game->parse(file.header().root);
  auto space = space_for(*game, file, budget);
  FileTable(*game, std::move(file), std::move(space)).probe(root);
  if (verify_table(*game, open(), std::nullopt, budget).wrong) throw InputError("a wrong value");
}

/// An input is a proof file, or else the contents of its blocks with three bytes of 255 between
/// them. Those are compressed and given checksums, so that mutations reach the checker.
std::string proof_file_of(std::string_view bytes) {
  std::string file = "SOLVEPF\n";
  if (bytes.starts_with(file)) return std::string(bytes);
  put_number(file, proof_format_version(false));
  constexpr std::string_view separator = "\xFF\xFF\xFF";
  while (!bytes.empty()) {
    const std::string_view content = bytes.substr(0, bytes.find(separator));
    bytes.remove_prefix(std::min(bytes.size(), content.size() + separator.size()));
    const std::string frame = Compressor().frame_of(bytes_of(content), 1);
    std::string block;
    put_number<std::uint32_t>(block, content.size());
    put_number<std::uint32_t>(block, frame.size());
    block += frame;
    put_number(block, checksum(block));
    file += block;
  }
  return file;
}

void read_proof(std::string_view bytes) {
  const File file = file_of(proof_file_of(bytes));
  ProofReader reader(file);
  const tools::GameEntry& entry = tools::game_named(catalog(), reader.header().game);
  if (!entry.make) throw InputError("no proofs");
  check_proof(*entry.make(reader.header().rules_for(entry.info)), reader,
              Budget{64 << 20}.within(5));
}

}  // namespace

const std::map<std::string, bool (*)(std::string_view)>& fuzz_targets() {
  static const std::map<std::string, bool (*)(std::string_view)> targets = {
      {"position", accepts<read_position>}, {"moves", accepts<read_moves>},
      {"claims", accepts<read_claim_file>}, {"scenario", accepts<read_scenario_file>},
      {"proof", accepts<read_proof>},       {"table", accepts<read_table>}};
  return targets;
}

}  // namespace solve::testing
