#include "solver/proofs/proof_output.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "solver/store/table_file.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// So many blocks are some tens of seconds of work.
constexpr std::uint64_t long_proof_journal_blocks = 64;

}  // namespace

ProofOutput::ProofOutput(const std::string& path, Replace replace, const AnyGame& game,
                         const State& root)
    : game_(game), header_(ProofHeader::of(game, root, Value::draw)) {
  require_replaceable(path, replace, [&] { return difference_of(path); });
  file_.emplace(path);
  const std::string journal = journal_path(path);
  journal_.emplace(proof_format, journal);
  require_replaceable(journal, replace, [&] { return difference_of(journal); });
  if (difference_of(journal)) {
    journal_->clear();
  } else {
    journal_->resume([&](auto...) { ++journal_blocks_; });
    earlier_.emplace(journal_->file());
  }
}

std::optional<std::string> ProofOutput::difference_of(const std::string& path) const {
  const File file = File::open(path, O_RDONLY);
  if (!is_proof_file(file)) return solved_work_in(path).value_or("not a proof file");
  try {
    const auto difference = ProofReader(file).header().difference_from(header_, game_);
    return difference ? std::optional("a proof " + *difference) : std::nullopt;
  } catch (const InputError&) {
    return "a proof that is damaged, or that this program cannot read";
  }
}

std::optional<bool> ProofOutput::earlier_uses_facts() const {
  if (!is_replaying()) return std::nullopt;
  ProofReader reader(journal_->file());
  return reader.next_section() == ProofReader::Section::lemma && reader.lemma(game_).uses_facts;
}

void ProofOutput::start(Value value, bool uses_facts) {
  uses_facts_ = uses_facts;
  header_.value = value;
  if (earlier_) expect_of_journal(earlier_->header() == header_);
  writer_.emplace(file_->file(), game_, header_, uses_facts,
                  [this](std::string_view block) { add_to_journal(block); });
}

void ProofOutput::add_haven(const std::vector<AndOrNode>& traps) {
  if (std::exchange(has_haven_, true)) return;
  if (is_replaying()) {
    expect_of_journal(earlier_->next_section() == ProofReader::Section::haven);
    for (const AndOrNode& trap : traps) expect_of_journal(earlier_->next_trap(game_) == trap);
    expect_of_journal(!earlier_->next_trap(game_));
  }
  writer_->add_haven(traps);
}

void ProofOutput::begin(const Lemma& lemma) {
  if (!is_replaying()) return writer_->begin(lemma);
  expect_of_journal(earlier_->next_section() == ProofReader::Section::lemma);
  // The earlier run may have found a win of another length.
  const Lemma earlier = earlier_->lemma(game_);
  expect_of_journal(earlier.root == lemma.root && earlier.goal == lemma.goal &&
                    earlier.uses_facts == lemma.uses_facts);
  writer_->begin(earlier);
}

std::optional<ProofStep> ProofOutput::earlier_step() {
  return is_replaying() ? std::optional(earlier_->next_step()) : std::nullopt;
}

WrittenProof ProofOutput::commit() {
  writer_->finish();
  file_->commit();
  journal_->keep(false);
  return {proof_format_version(uses_facts_), writer_->steps(), file_->file().size(),
          earlier_ ? earlier_->steps() : 0};
}

void ProofOutput::forget_unless_long() {
  if (journal_blocks_ < long_proof_journal_blocks) journal_->keep(false);
}

void ProofOutput::expect_of_journal(bool holds) const {
  if (holds) return;
  throw InputError(fmt::format("{} was begun by another version of this program; delete it",
                               journal_->file().name()));
}

void ProofOutput::add_to_journal(std::string_view block) {
  if (++blocks_ <= journal_blocks_) return;
  journal_->append(block);
  journal_blocks_ = blocks_;
  if (writer_->steps() > 0) journal_->keep(true);
}

}  // namespace solve
