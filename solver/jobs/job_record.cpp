#include "solver/jobs/job_record.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/store/bytes.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

using Fields = std::vector<std::string>;

constexpr std::uint64_t largest_record = std::uint64_t{1} << 28;
constexpr std::array<std::string_view, 3> kind_words = {"holds", "loses", "split"};
constexpr std::array<std::string_view, 2> side_words = {"other", "mover"};

constexpr std::size_t line_head_bytes = 17;

/// A record is a line: its checksum in hexadecimal, a tab, and its fields.
constexpr LogFormat job_format = {
    .opening = "SOLVEJB\n",
    .framed =
        [](std::string_view body) { return fmt::format("{:016x}\t{}\n", checksum(body), body); },
    .head_bytes = line_head_bytes,
    .tail_bytes = 1,
    .body_bytes = [](const File& file, std::uint64_t offset) -> std::uint64_t {
      for (std::size_t most = 256;; most *= 2) {
        const std::string text = file.read_at(offset + line_head_bytes, most);
        if (text.find('\n') != std::string::npos || text.size() < most) return text.find('\n');
      }
    }};

constexpr LogFormat check_format = {"SOLVEJC\n", job_format.framed, job_format.head_bytes,
                                    job_format.tail_bytes, job_format.body_bytes};

const LogFormat& format_of(RecordOf work) {
  return work == RecordOf::search ? job_format : check_format;
}

std::string name_of(RecordOf work) {
  return work == RecordOf::search ? "record of jobs" : "record of checked jobs";
}

bool opens_as(RecordOf work, const File& file) {
  return file.read_at(0, job_format.opening.size()) == format_of(work).opening;
}

std::string line_of(const Fields& fields) { return fmt::to_string(fmt::join(fields, "\t")); }

[[noreturn]] void refuse_line(std::size_t index, std::string_view cause) {
  throw BadProof(fmt::format("line {} {}", index + 2, cause));
}

LogRecord line_at(const File& file, std::uint64_t offset, std::size_t index) {
  LogRecord line = job_format.read(file, offset);
  if (line.condition == LogRecord::Condition::damaged)
    refuse_line(index, "does not match its checksum");
  return line;
}

std::uint64_t number_in(const std::string& text, std::size_t index) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || *end != '\0') refuse_line(index, "has a word in place of a number");
  return number;
}

std::size_t place_in(std::span<const std::string_view> words, const std::string& word,
                     std::size_t index) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) refuse_line(index, "has the unknown word " + in_quotes(word));
  return found - words.begin();
}

Fields fields_of(const ProofHeader& header) {
  Fields fields = {std::to_string(job_record_version), header.game,
                   header.source_digest ? std::to_string(*header.source_digest) : "-", header.root};
  for (const auto& [name, value] : header.rules) fields.insert(fields.end(), {name, value});
  return fields;
}

Fields fields_of(const JobReport& report, const AnyGame& game) {
  Fields fields = {std::string(kind_words[static_cast<int>(report.kind)]),
                   std::to_string(report.nodes), std::to_string(report.milliseconds)};
  for (const std::optional<AndOrNode>& at : {std::optional(report.at), report.next}) {
    if (!at) continue;
    fields.emplace_back(side_words[at->our_turn ? 1 : 0]);
    fields.push_back(game.format(at->state));
  }
  return fields;
}

}  // namespace

std::string job_record_path(const std::string& proof_path) {
  return final_path(proof_path) + ".jobs";
}

JobRecordReader::JobRecordReader(const File& file, RecordOf work) : file_(file) {
  if (!opens_as(work, file)) throw BadProof("it does not begin as a " + name_of(work));
  if (file.size() > largest_record) throw BadProof("it is far too long for a record of jobs");
  const LogRecord line = line_at(file, job_format.opening.size(), 0);
  const Fields first = line.is_whole() ? split(line.body, '\t') : Fields{};
  if (first.size() < 4 || first.size() % 2 != 0)
    refuse_line(0, "does not name a game and a position");
  end_of_header_ = line.end;
  if (number_in(first[0], 0) != job_record_version) {
    throw InputError(fmt::format("{} is a record of version {}, and this program reads version {}",
                                 file.name(), first[0], job_record_version));
  }
  header_.game = first[1];
  if (first[2] != "-") header_.source_digest = number_in(first[2], 0);
  header_.root = first[3];
  for (std::size_t i = 4; i < first.size(); i += 2)
    header_.rules.emplace_back(first[i], first[i + 1]);
}

std::vector<JobReport> JobRecordReader::reports(const AnyGame& game) const {
  std::vector<JobReport> reports;
  LogRecord line{.end = end_of_header_};
  for (std::size_t index = 1; (line = line_at(file_, line.end, index)).is_whole(); ++index) {
    const Fields fields = split(line.body, '\t');
    if (fields.size() != 5 && fields.size() != 7) refuse_line(index, "is not a job");
    const auto node = [&](std::size_t first) {
      const bool our_turn = place_in(side_words, fields[first], index) == 1;
      try {
        return AndOrNode{game.parse(fields[first + 1]), our_turn};
      } catch (const InputError& error) {
        refuse_line(index, fmt::format("has no position: {}", error.what()));
      }
    };
    reports.push_back({static_cast<JobReport::Kind>(place_in(kind_words, fields[0], index)),
                       node(3), fields.size() == 7 ? std::optional(node(5)) : std::nullopt,
                       number_in(fields[1], index), number_in(fields[2], index)});
  }
  return reports;
}

JobRecord::JobRecord(const std::string& path, Replace replace, const AnyGame& game,
                     const State& root, RecordOf work)
    : game_(game), header_(ProofHeader::of(game, root, Value::draw)), log_(format_of(work), path) {
  const File& file = log_.file();
  std::optional<std::string> difference;
  try {
    // A run that died while writing its first lines had recorded nothing.
    const std::string opening =
        std::string(format_of(work).opening) + job_format.framed(line_of(fields_of(header_)));
    if (!opening.starts_with(file.read_at(0, opening.size() + 1))) {
      const JobRecordReader reader(file, work);
      difference = reader.header().difference_from(header_, game);
      if (difference) difference = fmt::format("a {} {}", name_of(work), *difference);
      if (!difference) reports_ = reader.reports(game);
    }
  } catch (const BadProof& damage) {
    difference = opens_as(work, file)
                     ? fmt::format("a damaged {}: {}", name_of(work), damage.what())
                     : solved_work_in(path).value_or("not a " + name_of(work));
  }
  require_replaceable(path, replace, [&] { return difference; });
  if (reports_.empty()) {
    log_.clear();
  } else {
    log_.resume([](auto...) {});
  }
}

void JobRecord::add(const std::vector<JobReport>& reports) {
  if (reports.empty()) return;
  if (log_.bytes() == 0) log_.append(line_of(fields_of(header_)));
  for (const JobReport& report : reports) log_.append(line_of(fields_of(report, game_)));
  reports_.insert(reports_.end(), reports.begin(), reports.end());
  log_.keep(true);
  log_.file().sync();
}

}  // namespace solve
