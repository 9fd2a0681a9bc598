#include "solver/proofs/proof_file.hpp"

#include <fmt/format.h>

#include "solver/store/bytes.hpp"
#include "solver/store/compressor.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr std::string_view proof_magic = "SOLVEPF\n";
constexpr std::size_t block_sizes_bytes = 8;
constexpr std::size_t largest_proof_block = 1 << 22;
constexpr std::size_t usual_proof_block_bytes = 1 << 18;
constexpr int proof_compression = 9;
constexpr std::size_t longest_proof_text = 1 << 16;
constexpr std::size_t most_proof_rules = 256;

/// A step's low three bits are its kind, plus this if it makes a claim.
constexpr unsigned claiming = 2;
constexpr int step_kind_bits = 3;
/// In place of a lemma's goal.
constexpr unsigned hold_with_facts = 2;

}  // namespace

constexpr LogFormat proof_format = {
    // A journal has version 1, since it is opened before its lemmas are known.
    .opening = std::string_view("SOLVEPF\n\1\0\0\0", 12),
    .framed =
        [](std::string_view body) {
          std::string stored(body);
          put_number(stored, checksum(body));
          return stored;
        },
    .head_bytes = 0,
    .tail_bytes = 8,
    .body_bytes =
        [](const File& file, std::uint64_t offset) {
          const auto frame_bytes = ByteReader(file.read_at(offset + 4, 4)).number<std::uint32_t>();
          return block_sizes_bytes + std::min<std::uint64_t>(frame_bytes, 2 * largest_proof_block);
        }};

std::optional<std::string> ProofHeader::difference_from(const ProofHeader& wanted,
                                                        const AnyGame& wanted_game) const {
  if (game != wanted.game) return "about " + in_quotes(game);
  if (source_digest != wanted.source_digest) return "about another version of the game file";
  const Rules own = rules_for(wanted_game.info());
  if (own != wanted_game.rules()) return fmt::format("of other rules ({})", own.as_flags());
  if (root == wanted.root) return std::nullopt;
  return "about another position, " + in_quotes(root);
}

bool is_proof_file(const File& file) { return file.read_at(0, proof_magic.size()) == proof_magic; }

ProofWriter::ProofWriter(const File& file, const AnyGame& game, const ProofHeader& header,
                         bool uses_facts, BlockHook on_block)
    : file_(file), on_block_(std::move(on_block)), game_(game) {
  std::string opening(proof_magic);
  put_number(opening, proof_format_version(uses_facts));
  file_.write(opening);
  put(header.game);
  put(header.rules.size());
  for (const auto& [name, text] : header.rules) {
    put(name);
    put(text);
  }
  put(header.source_digest ? 1 : 0);
  if (header.source_digest) put(*header.source_digest);
  put(header.root);
  put(static_cast<unsigned>(header.value));
}

void ProofWriter::add_haven(const std::vector<AndOrNode>& traps) {
  write_block();
  put(static_cast<unsigned>(ProofReader::Section::haven));
  for (const AndOrNode& trap : traps) {
    put(1);
    put(trap);
  }
  put(0);
}

// Each section starts a block, so that sections made apart can be joined by copying their blocks.
void ProofWriter::begin(const Lemma& lemma) {
  write_block();
  put(static_cast<unsigned>(ProofReader::Section::lemma));
  put(lemma.root);
  put(lemma.uses_facts ? hold_with_facts : static_cast<unsigned>(lemma.goal));
  put(lemma.plies);
}

void ProofWriter::add(const ProofStep& step) {
  ++steps_;
  put(std::uint64_t{step.number} << step_kind_bits |
      (static_cast<unsigned>(step.kind) + (step.claim ? claiming : 0)));
  if (step.claim) put(*step.claim);
  // A resumed run learns how fast a move wins only from the step that follows it.
  if (block_.size() >= usual_proof_block_bytes && step.kind != ProofStep::Kind::move) write_block();
}

void ProofWriter::finish() {
  write_block();
  put(static_cast<unsigned>(ProofReader::Section::end));
  write_block();
}

void ProofWriter::put(std::uint64_t number) {
  do {
    block_ += static_cast<char>((number & 0x7F) | (number > 0x7F ? 0x80 : 0));
    if (block_.size() == largest_proof_block) write_block();
    number >>= 7;
  } while (number != 0);
}

void ProofWriter::put(std::string_view text) {
  put(text.size());
  for (const char byte : text) put(static_cast<unsigned char>(byte));
}

void ProofWriter::put(const AndOrNode& at) {
  put(game_.format(at.state));
  put(at.our_turn ? 1 : 0);
}

void ProofWriter::write_block() {
  if (block_.empty()) return;
  const std::string frame = Compressor().frame_of(bytes_of(block_), proof_compression);
  std::string stored;
  put_number<std::uint32_t>(stored, block_.size());
  put_number<std::uint32_t>(stored, frame.size());
  stored += frame;
  file_.write(proof_format.framed(stored));
  if (on_block_) on_block_(stored);
  block_.clear();
}

ProofReader::ProofReader(const File& file) : file_(file), file_bytes_(file.size()) {
  const std::string version = file_.read_at(proof_magic.size(), sizeof version_);
  if (!is_proof_file(file_) || version.size() < sizeof version_) {
    throw BadProof("it is not a proof file");
  }
  version_ = ByteReader(version).number<std::uint32_t>();
  if (version_ == 0 || version_ > proof_format_version(true)) {
    throw BadProof(fmt::format("it is a proof of format {}, and this program reads formats 1 and 2",
                               version_));
  }
  next_offset_ = proof_magic.size() + version.size();
  header_.game = text();
  for (std::uint64_t count = number(most_proof_rules); count > 0; --count) {
    std::string name = text();
    header_.rules.emplace_back(std::move(name), text());
  }
  if (number(1) == 1) header_.source_digest = number(UINT64_MAX);
  header_.root = text();
  header_.value = static_cast<Value>(number(static_cast<unsigned>(Value::win)));
}

ProofReader::Section ProofReader::next_section() {
  if (used_ < block_.size()) refuse("goes on after the last step that its lemma needs");
  const auto section = static_cast<Section>(number(static_cast<unsigned>(Section::lemma)));
  if (section == Section::end && !at_end()) {
    refuse("ends the proof, but more follows");
  }
  return section;
}

std::optional<AndOrNode> ProofReader::next_trap(const AnyGame& game) {
  return number(1) == 1 ? std::optional(node(game)) : std::nullopt;
}

Lemma ProofReader::lemma(const AnyGame& game) {
  const AndOrNode root = node(game);
  const std::uint64_t goal = number(hold_with_facts);
  return {root, goal == static_cast<unsigned>(Goal::win) ? Goal::win : Goal::hold,
          static_cast<int>(number(Outcome::max_distance)), goal == hold_with_facts};
}

ProofStep ProofReader::next_step() {
  ++steps_;
  const std::uint64_t code = number(UINT32_MAX);
  constexpr auto last_kind = static_cast<unsigned>(ProofStep::Kind::replies);
  const unsigned kind = code % (1U << step_kind_bits);
  if (kind > last_kind + claiming) refuse("has a step of no known kind");
  const bool claims = kind > last_kind;
  ProofStep step{static_cast<ProofStep::Kind>(claims ? kind - claiming : kind),
                 static_cast<std::uint32_t>(code >> step_kind_bits)};
  if (claims) step.claim = static_cast<int>(number(Outcome::max_distance));
  return step;
}

std::uint64_t ProofReader::number(std::uint64_t most) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    if (used_ == block_.size()) read_block();
    const std::uint8_t byte = block_[used_++];
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (value > most) break;
    if (byte < 0x80) return value;
  }
  refuse("has a number that is out of range");
}

std::string ProofReader::text() {
  std::string text(number(longest_proof_text), '\0');
  for (char& byte : text) byte = static_cast<char>(number(0xFF));
  return text;
}

AndOrNode ProofReader::node(const AnyGame& game) {
  return {position(game, text()), number(1) == 1};
}

State ProofReader::position(const AnyGame& game, const std::string& text) const {
  try {
    return game.parse(text);
  } catch (const InputError& error) {
    refuse(fmt::format("has {}, which is no position: {}", in_quotes(text), error.what()));
  }
}

void ProofReader::read_block() {
  block_offset_ = next_offset_;
  const auto [condition, body, end] = proof_format.read(file_, block_offset_);
  if (condition == LogRecord::Condition::cut_short) refuse("is incomplete: the file is cut short");
  if (condition == LogRecord::Condition::damaged) refuse("fails its checksum");
  const auto plain_bytes = ByteReader(body).number<std::uint32_t>();
  if (plain_bytes == 0 || plain_bytes > largest_proof_block) refuse("has an impossible size");
  block_.resize(plain_bytes);
  if (!decompress(std::string_view(body).substr(block_sizes_bytes), block_))
    refuse("cannot be decompressed");
  fingerprint_ = hash_words(std::array{fingerprint_, checksum(text_of(block_))});
  used_ = 0;
  next_offset_ = end;
  ++blocks_;
}

void ProofReader::refuse(std::string_view fault) const {
  throw BadProof(fmt::format("the block at byte {} {}", block_offset_, fault));
}

}  // namespace solve
