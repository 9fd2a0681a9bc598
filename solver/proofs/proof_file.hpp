// Reads and writes proof files. docs/formats.md has the format.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/model/proof.hpp"
#include "solver/store/log.hpp"

namespace solve {

/// Version 2 adds lemmas that use facts. Other proofs have version 1, so that more programs read
/// them.
constexpr std::uint32_t proof_format_version(bool uses_facts) { return uses_facts ? 2 : 1; }

/// A proof file that is not whole, or does not prove what it says. The message gives the place.
class BadProof : public InputError {
 public:
  using InputError::InputError;
};

/// What a proof is about.
struct ProofHeader : GameIdentity {
  static ProofHeader of(const AnyGame& game, const State& root, Value value) {
    return {GameIdentity::of(game), game.format(root), value};
  }

  /// How its subject differs from `wanted`, which is about `wanted_game`, as in "about another
  /// position". Nothing if it is the same.
  std::optional<std::string> difference_from(const ProofHeader& wanted,
                                             const AnyGame& wanted_game) const;

  std::string root;
  /// For the player to move at the root.
  Value value = Value::draw;

  friend bool operator==(const ProofHeader&, const ProofHeader&) = default;
};

/// A record is a block: its two sizes and its zstd frame, and then their checksum.
extern const LogFormat proof_format;

/// Looks only at the file's first bytes.
bool is_proof_file(const File& file);

class ProofWriter final : public ProofSink {
 public:
  using BlockHook = std::function<void(std::string_view body)>;

  /// `on_block` is also given each block that is written.
  ProofWriter(const File& file, const AnyGame& game, const ProofHeader& header,
              bool uses_facts = false, BlockHook on_block = {});

  void add_haven(const std::vector<AndOrNode>& traps) override;
  void begin(const Lemma& lemma) override;
  void add(const ProofStep& step) override;
  /// Without this, the file is refused as cut short.
  void finish();

  std::uint64_t steps() const { return steps_; }

 private:
  void put(std::uint64_t number);
  void put(std::string_view text);
  void put(const AndOrNode& at);
  void write_block();

  const File& file_;
  BlockHook on_block_;
  const AnyGame& game_;
  std::string block_;
  std::uint64_t steps_ = 0;
};

/// Every method throws BadProof where the file is not as the format says.
class ProofReader {
 public:
  enum class Section : std::uint8_t { end, haven, lemma };

  explicit ProofReader(const File& file);

  const ProofHeader& header() const { return header_; }
  std::uint32_t version() const { return version_; }

  Section next_section();
  /// After Section::haven, until there is none.
  std::optional<AndOrNode> next_trap(const AnyGame& game);
  /// After Section::lemma. Its steps follow.
  Lemma lemma(const AnyGame& game);
  ProofStep next_step();

  State position(const AnyGame& game, const std::string& text) const;

  bool at_end() const { return used_ == block_.size() && next_offset_ == file_bytes_; }

  std::uint64_t steps() const { return steps_; }
  std::uint64_t blocks() const { return blocks_; }
  std::uint64_t bytes_read() const { return next_offset_; }
  std::uint64_t file_bytes() const { return file_bytes_; }
  /// A checksum of all that has been read, after decompression.
  std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  std::uint64_t number(std::uint64_t most);
  std::string text();
  AndOrNode node(const AnyGame& game);
  void read_block();
  [[noreturn]] void refuse(std::string_view fault) const;

  const File& file_;
  std::uint64_t file_bytes_;
  std::uint32_t version_ = 0;
  ProofHeader header_;
  std::uint64_t blocks_ = 0;
  std::uint64_t block_offset_ = 0;
  std::uint64_t next_offset_ = 0;
  std::vector<std::uint8_t> block_;
  std::size_t used_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace solve
