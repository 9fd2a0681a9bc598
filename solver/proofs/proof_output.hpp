#pragma once

#include <optional>
#include <string>

#include "solver/base/replacement.hpp"
#include "solver/proofs/proof_file.hpp"

namespace solve {

struct WrittenProof {
  std::uint32_t version = 0;
  std::uint64_t steps = 0;
  std::uint64_t bytes = 0;
  /// The steps taken from an earlier, unfinished run.
  std::uint64_t resumed_steps = 0;
};

/// A proof file that is being written. The file appears only at commit(). Until then its blocks
/// also go to a journal, which is a proof that is cut short, and which the next run takes up.
class ProofOutput final : public ProofSink {
 public:
  /// Make it before any work: it throws InputError if the file or its journal holds something else.
  ProofOutput(const std::string& path, Replace replace, const AnyGame& game, const State& root);

  /// Whether the proof that an earlier run began uses facts. Nothing if none was begun.
  std::optional<bool> earlier_uses_facts() const;
  /// Before the first lemma.
  void start(Value value, bool uses_facts);
  void add_haven(const std::vector<AndOrNode>& traps) override;
  void begin(const Lemma& lemma) override;
  std::optional<ProofStep> earlier_step() override;
  void add(const ProofStep& step) override { writer_->add(step); }
  WrittenProof commit();

  /// Gives the journal up, unless it would take long to make again.
  void forget_unless_long();

 private:
  /// How a file differs from a proof of this position under these rules.
  std::optional<std::string> difference_of(const std::string& path) const;
  bool is_replaying() const { return earlier_ && !earlier_->at_end(); }
  void expect_of_journal(bool holds) const;
  void add_to_journal(std::string_view block);

  const AnyGame& game_;
  ProofHeader header_;
  std::optional<AtomicFile> file_;
  std::optional<Log> journal_;
  /// The blocks in the journal, and the blocks that this run has written.
  std::uint64_t journal_blocks_ = 0;
  std::uint64_t blocks_ = 0;
  bool has_haven_ = false;
  bool uses_facts_ = false;
  std::optional<ProofReader> earlier_;
  std::optional<ProofWriter> writer_;
};

}  // namespace solve
