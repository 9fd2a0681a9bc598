#include "solver/jobs/proof_job.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "solver/jobs/journal.hpp"
#include "solver/store/table_file.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// Some tens of seconds of work.
constexpr std::uint64_t long_proof_journal_parts = 64;

}  // namespace

ProofJob::ProofJob(const std::string& path, Replace replace, const AnyGame& game, const State& root)
    : game_(game), header_(ProofHeader::of(game, root, Value::draw)) {
  require_replaceable(path, replace, [&] { return difference_of(path); });
  file_.emplace(path);
  const std::string journal = journal_path(path);
  journal_ = locked_journal_file(journal);
  require_replaceable(journal, replace, [&] { return difference_of(journal); });
  journal_path_ = final_path(journal);
  if (journal_.size() > 0 && !difference_of(journal)) {
    ProofReader reader(journal_);
    reader.skip_whole_blocks();
    journal_bytes_ = reader.bytes_read();
    journal_parts_ = 1 + reader.blocks();
    keeps_journal_ = true;
  }
  journal_.truncate(journal_bytes_);
  if (keeps_journal_) earlier_.emplace(journal_);
}

ProofJob::~ProofJob() {
  if (!keeps_journal_) unlink(journal_path_.c_str());
}

std::optional<std::string> ProofJob::difference_of(const std::string& path) const {
  const File file = File::open(path, O_RDONLY);
  if (!is_proof_file(file)) return solved_work_in(path).value_or("not a proof file");
  try {
    const auto difference = ProofReader(file).header().difference_from(header_, game_);
    return difference ? std::optional("a proof " + *difference) : std::nullopt;
  } catch (const InputError&) {
    return "a proof that is damaged, or that this program cannot read";
  }
}

void ProofJob::start(Value value) {
  header_.value = value;
  if (earlier_) expect_of_journal(earlier_->header() == header_);
  writer_.emplace([this](std::string_view bytes) { write(bytes); }, game_, header_);
}

void ProofJob::add_haven(const Haven& haven) {
  if (std::exchange(has_haven_, true)) return;
  const std::vector<Situation> traps = haven.traps();
  if (is_replaying()) {
    expect_of_journal(earlier_->next_section() == ProofReader::Section::haven);
    for (const Situation& trap : traps) expect_of_journal(earlier_->next_trap(game_) == trap);
    expect_of_journal(!earlier_->next_trap(game_));
  }
  writer_->add_haven(traps);
}

void ProofJob::begin(const Lemma& lemma) {
  if (is_replaying()) {
    expect_of_journal(earlier_->next_section() == ProofReader::Section::lemma &&
                      earlier_->lemma(game_) == lemma);
  }
  writer_->begin(lemma);
}

std::optional<ProofStep> ProofJob::earlier_step() {
  return is_replaying() ? std::optional(earlier_->next_step()) : std::nullopt;
}

ProofFacts ProofJob::commit() {
  writer_->finish();
  file_->commit();
  keeps_journal_ = false;
  return {writer_->steps(), file_->file().size(), earlier_ ? earlier_->steps() : 0};
}

void ProofJob::forget_unless_long() {
  if (journal_parts_ < long_proof_journal_parts) keeps_journal_ = false;
}

void ProofJob::expect_of_journal(bool holds) const {
  if (holds) return;
  throw InputError(
      fmt::format("{} was begun by another version of this program; delete it", journal_.name()));
}

// The opening bytes wait for the first block, so that no journal lacks the header that names it.
void ProofJob::write(std::string_view bytes) {
  file_->file().write(bytes);
  if (parts_++ < journal_parts_) return;
  unjournaled_ += bytes;
  if (parts_ == 1) return;
  journal_.write_at(journal_bytes_, unjournaled_);
  journal_bytes_ += unjournaled_.size();
  unjournaled_.clear();
  journal_parts_ = parts_;
  keeps_journal_ = keeps_journal_ || writer_->steps() > 0;
}

}  // namespace solve
