// The record of a long search: one line of text for each job. docs/formats.md has the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "solver/base/replacement.hpp"
#include "solver/proofs/proof_file.hpp"

namespace solve {

inline constexpr int job_record_version = 1;

/// A job asks whether we can avoid losing from one node.
struct JobReport {
  enum class Kind : std::uint8_t { holds, loses, split };

  Kind kind;
  AndOrNode at;
  /// For a split: the child that was being searched.
  std::optional<AndOrNode> next{};
  std::uint64_t nodes = 0;
  /// Wall time, multiplied by the threads.
  std::uint64_t milliseconds = 0;
};

/// A check keeps the jobs that it has proved in the same form as a search, but for the first line.
/// So a search's record cannot pass for its own check. A job's `nodes` are then its proof's steps.
enum class RecordOf : std::uint8_t { search, check };

/// Where the record for a proof file goes.
std::string job_record_path(const std::string& proof_path);

/// These throw BadProof, with the line, for a damaged record. A last line that was cut short is
/// not damage: it is left out.
class JobRecordReader {
 public:
  /// Reads only the header. The file must outlive the reader.
  explicit JobRecordReader(const File& file, RecordOf work = RecordOf::search);

  /// A record does not use the header's `value`.
  const ProofHeader& header() const { return header_; }
  std::vector<JobReport> reports(const AnyGame& game) const;

 private:
  const File& file_;
  ProofHeader header_;
  std::uint64_t end_of_header_ = 0;
};

/// A record that is being added to. Its file is removed unless it holds a job.
class JobRecord {
 public:
  /// Throws InputError, and leaves the file alone, if it is damaged or about anything else.
  JobRecord(const std::string& path, Replace replace, const AnyGame& game, const State& root,
            RecordOf work = RecordOf::search);

  const std::string& name() const { return log_.file().name(); }
  const std::vector<JobReport>& reports() const { return reports_; }
  /// Returns once the reports would survive a power cut.
  void add(const std::vector<JobReport>& reports);
  void discard() { log_.keep(false); }

 private:
  const AnyGame& game_;
  ProofHeader header_;
  Log log_;
  std::vector<JobReport> reports_;
};

}  // namespace solve
