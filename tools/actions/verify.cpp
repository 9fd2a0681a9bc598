#include <fcntl.h>
#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/input/question_flags.hpp"
#include "tools/odds/odds_actions.hpp"
#include "tools/views/checks_view.hpp"

namespace solve::tools {
namespace {

constexpr int default_sample_seed = 1;

std::optional<Sample> sample_in(const Arguments& arguments, int least) {
  const auto size = arguments.integer("sample", least, INT64_MAX);
  if (!size) return std::nullopt;
  const auto seed = arguments.integer("seed", 0, INT64_MAX).value_or(default_sample_seed);
  return Sample{static_cast<std::uint64_t>(*size), static_cast<std::uint64_t>(seed)};
}

/// A file names a game file only by its digest, and never holds its code.
const GameEntry& game_of_the_file(const Request& request, const std::string& name,
                                  bool is_from_a_game_file) {
  const std::optional<std::string> path = request.arguments().text("game");
  if (is_from_a_game_file && !path) {
    throw InputError(fmt::format("this was made from the game file {}; name that file with --game",
                                 in_quotes(name)));
  }
  if (!is_from_a_game_file && path) {
    throw InputError(
        fmt::format("this is about the built-in game {}; leave out --game", in_quotes(name)));
  }
  return path ? game_in_file(*path) : game_named(request.catalog(), name);
}

std::unique_ptr<AnyGame> game_of_the_proof(const Request& request, const ProofHeader& header) {
  const GameEntry& entry = game_of_the_file(request, header.game, header.source_digest.has_value());
  if (!is_two_player(entry)) throw BadProof(entry.info.title + " has no proofs");
  std::unique_ptr<AnyGame> game = entry.make(header.rules_for(entry.info));
  if (header.source_digest != game->source_digest()) {
    throw InputError("the game file has changed since this proof was made from it");
  }
  return game;
}

JobRecordCheck check_job_record(const Request& request, const File& file) {
  const std::optional<Sample> sample = sample_in(request.arguments(), 0);
  JobRecordCheck check;
  try {
    const JobRecordReader reader(file);
    std::unique_ptr<AnyGame> game = game_of_the_proof(request, reader.header());
    check.root = game->parse(reader.header().root);
    check.game = std::move(game);
    const std::vector<JobReport> reports = reader.reports(*check.game);
    std::optional<JobRecord> progress;
    if (const auto path = table_path(request.arguments(), "save")) {
      progress.emplace(*path, replace_choice(request.arguments()), *check.game, check.root,
                       RecordOf::check);
    }
    check.jobs = check_jobs(*check.game, check.root, reports, sample, request.budget(),
                            progress ? &*progress : nullptr);
  } catch (const BadProof& fault) {
    check.fault = fault.what();
  }
  return check;
}

ProofCheck check_proof_file(const Request& request, const File& file) {
  if (request.arguments().has("sample")) {
    throw InputError("--sample is for a table file or a record of jobs; a proof is checked whole");
  }
  ProofCheck check;
  check.bytes = file.size();
  try {
    ProofReader reader(file);
    const ProofHeader& header = reader.header();
    std::unique_ptr<AnyGame> game = game_of_the_proof(request, header);
    check.root = reader.position(*game, header.root);
    check.game = std::move(game);
    check.proved = check_proof(*check.game, reader, request.budget());
    check.version = reader.version();
    check.blocks = reader.blocks();
    check.steps = reader.steps();
    check.fingerprint = reader.fingerprint();
  } catch (const BadProof& fault) {
    check.fault = fault.what();
  }
  return check;
}

TableCheck check_table(const Request& request) {
  TableCheck check;
  try {
    TableFile file = TableFile::open(*request.arguments().text("file"));
    check.sample = sample_in(request.arguments(), 1);
    const GameEntry& entry =
        game_of_the_file(request, file.header().game, file.header().source_digest.has_value());
    if (!is_two_player(entry)) file.damaged(entry.info.title + " has no tables");
    Rules rules(entry.info.options);
    file.header().imply_rules(entry.info, rules);
    check.game = entry.make(rules);
    check.root = file.header().root;
    check.bytes = file.file_bytes();
    check.blocks = file.block_count();
    check.slots = file.slots();
    check.fingerprint = file.fingerprint();
    check.verification = verify_table(*check.game, std::move(file), check.sample, request.budget());
  } catch (const DamagedTable& damage) {
    check.damage = damage.what();
  }
  return check;
}

/// Says what ran the rules of a game file.
std::string runner_text() {
  if (!has_read_a_game_file()) return "";
  return game_file_support()->ran_compiled()
             ? "The rules were run by compiled code, and audited by the interpreter.\n"
               "With SOLVE_RULES=interpreted, the interpreter runs them all.\n"
             : "The rules were run by the interpreter.\n";
}

Exit verify(Request& request) {
  const std::string path = *request.arguments().text("file");
  if (request.arguments().has("save") && solved_work_in(path) != "a record of jobs")
    throw InputError("--save is for the check of a record of jobs");
  if (solved_work_in(path) == "a table of odds") {
    return verify_odds(request, [&](const std::string& name) -> const GameEntry& {
      return game_of_the_file(request, name, true);
    });
  }
  if (solved_work_in(path) == "a proof file") {
    const ProofCheck check = check_proof_file(request, File::open(path, O_RDONLY));
    request.answer(proof_check_json(check),
                   [&] { return proof_check_text(check) + runner_text(); });
    return check.fault ? Exit::failed_check : Exit::answered;
  }
  if (solved_work_in(path) == "a record of jobs") {
    const JobRecordCheck check = check_job_record(request, File::open(path, O_RDONLY));
    request.answer(job_record_json(check), [&] { return job_record_text(check) + runner_text(); });
    if (check.fault) return Exit::failed_check;
    return check.jobs.was_cut_short() ? Exit::no_resources : Exit::answered;
  }
  const TableCheck check = check_table(request);
  request.answer(table_check_json(check), [&] { return table_check_text(check) + runner_text(); });
  return check.passed() ? Exit::answered : Exit::failed_check;
}

}  // namespace

Action verify_action() {
  return {
      .name = "verify",
      .summary = "check a proof file, a record of jobs or a table file by the game's rules",
      .order = 20,
      .examples = {"solve verify triangle.proof", "solve verify mine.tb --game mine.lua",
                   "solve verify square6.tb --sample 10000000"},
      .flags = {{"game", "FILE", "the game file that it was made from"},
                {"sample", "N",
                 "check every checksum, but only N of a table's values or a record's jobs"},
                {.name = "seed",
                 .value = "N",
                 .help = with_default("the seed of that sample", default_sample_seed),
                 .needs = {"sample"}},
                {.name = "save",
                 .value = "FILE",
                 .help =
                     "note a record's checked jobs in FILE; run it again to resume after a stop",
                 .writes = true},
                replace_flag({"save"})},
      .operand = Flag{"file", "FILE", "a file written by --proof or --save"},
      .run = verify};
}

}  // namespace solve::tools
