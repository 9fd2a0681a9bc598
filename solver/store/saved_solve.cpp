#include "solver/store/saved_solve.hpp"

#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>

#include "solver/parallel.hpp"
#include "solver/store/bytes.hpp"
#include "solver/store/journaled_solve.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// What every rank works out for itself.
struct Job {
  Job(const AnyGame& game, const Attempt& attempt, const Budget& budget)
      : numbering(number_positions(game, attempt, budget, true)),
        plan(*numbering.space, numbering.roots, Method::fastest, budget) {
    const Space& space = *numbering.space;
    header = order_for(game, attempt);
    header.scope = space.scope();
    header.cells = space.cell_format();
    header.encoding = space.encoding_version();
    compression = Compression::for_table(plan.cell_bytes + plan.slots * header.key_bytes);
    header.block_bytes = compression.block_bytes;
    header.stored_tiers = std::ranges::count_if(plan.tiers, &PlannedTier::wanted);
  }

  /// Enough of a header for another rank to set up the same job.
  static TableHeader order_for(const AnyGame& game, const Attempt& attempt) {
    TableHeader header;
    header.game = game.info().name;
    for (const std::string& name : game.rules().names())
      header.rules.emplace_back(name, game.rules().text(name));
    header.root = game.format(attempt.root);
    header.storage = attempt.storage;
    header.key_bytes = attempt.storage == Storage::hashed ? game.key_bytes() : 0;
    header.block_bytes = TableHeader::largest_block;
    header.stored_tiers = 1;
    return header;
  }

  Numbering numbering;
  Plan plan;
  Compression compression{};
  TableHeader header;
};

/// Rank 0 gets every rank's number, its own first.
std::vector<std::uint64_t> gather(Cluster* cluster, std::uint64_t own) {
  std::vector<std::uint64_t> all = {own};
  if (cluster == nullptr) return all;
  if (cluster->rank() != 0) cluster->send(0, std::to_string(own));
  for (int rank = 1; cluster->rank() == 0 && rank < cluster->size(); ++rank) {
    all.push_back(std::stoull(cluster->receive(rank)));
  }
  return all;
}

/// Returns the traffic of all ranks, on rank 0.
std::uint64_t run_job(const AnyGame& game, const Job& job, Journal* journal, Cluster* cluster,
                      const Budget& budget) {
  const std::uint64_t traffic_before = cluster != nullptr ? cluster->traffic() : 0;
  // Every rank must cut the same rounds, so all plan for the least memory and the most threads.
  std::string terms;
  put_number(terms, std::ranges::min(gather(cluster, budget.memory)));
  put_number(terms, std::ranges::max(gather(cluster, thread_count())));
  for (TierId id = 0; journal != nullptr && id < job.plan.tiers.size(); ++id)
    terms += journal->has(id) ? '1' : '0';
  if (cluster != nullptr) terms = cluster->broadcast(0, terms);

  ByteReader reader(terms);
  const Budget least{reader.number<std::uint64_t>()};
  const auto threads = static_cast<int>(reader.number<std::uint64_t>());
  require_memory(static_cast<double>(job.plan.spilling_bytes()),
                 static_cast<double>(job.plan.slots), least);
  std::vector<bool> finished;
  for (const char mark : reader.take(job.plan.tiers.size())) finished.push_back(mark == '1');
  const Capacity capacity{cluster != nullptr ? cluster->size() : 1, threads,
                          least.memory - job.plan.fixed_bytes};
  JournaledSolve{
      game, *job.numbering.space, job.plan, job.compression, capacity, finished, journal, cluster}
      .run(budget);

  std::uint64_t traffic = 0;
  for (const std::uint64_t own :
       gather(cluster, cluster != nullptr ? cluster->traffic() - traffic_before : 0))
    traffic += own;
  return traffic;
}

void write_table(const AnyGame& game, const Job& job, const Journal& journal, const File& file,
                 const Budget& budget) {
  const Space& space = *job.numbering.space;
  TableHeader header = job.header;
  if (job.plan.covers_every_tier) header.counts = journal.counts();
  TableWriter writer(file, header);
  for (TierId id = 0; id < job.plan.tiers.size(); ++id) {
    if (!job.plan.tiers[id].wanted) continue;
    budget.check();
    budget.report("writing", id, job.plan.tiers.size());
    const bool hashed = space.storage() == Storage::hashed;
    writer.add_tier(id, hashed ? game.stage(space.position_at({id, 0}).value()) : 0,
                    space.tier_size(id));
    const std::string bytes = journal.read(id);
    const TierRecord record(bytes);
    for (const std::string_view frame : record.cells) writer.add_block(frame);
    for (const std::string_view frame : record.keys) writer.add_block(frame);
  }
  writer.finish();
}

}  // namespace

SavedSolve solve_to_file(const AnyGame& game, const Attempt& attempt, const std::string& path,
                         const Budget& budget) {
  Cluster* const cluster = budget.cluster;
  std::error_code unknown;
  if (std::filesystem::exists(path, unknown) && !std::filesystem::is_regular_file(path, unknown)) {
    throw InputError(
        fmt::format("cannot save a table as {}, which is not a plain file", in_quotes(path)));
  }
  AtomicFile output(path);
  // Through a symbolic link, two runs must still meet at one lock.
  Journal journal(journal_path(std::filesystem::is_symlink(path, unknown)
                                   ? std::filesystem::weakly_canonical(path).string()
                                   : path));
  const Job job(game, attempt, budget);
  require_memory(static_cast<double>(job.plan.spilling_bytes()),
                 static_cast<double>(job.plan.slots), budget);
  // Notes belong to the program that wrote them, which a table's cells do not.
  journal.open(fmt::format("{}notes={}\n", job.header.text(), job.plan.notes_bytes),
               job.plan.tiers.size(), budget);

  SaveFacts facts{job.header.stored_tiers, journal.tier_count()};
  try {
    if (cluster != nullptr) cluster->broadcast(0, Job::order_for(game, attempt).text());
    facts.traffic = run_job(game, job, &journal, cluster, budget);
  } catch (...) {
    if (cluster == nullptr) throw;
    throw ClusterFailure{std::current_exception()};
  }
  facts.journal_bytes = journal.bytes();
  write_table(game, job, journal, output.file(), budget);
  output.commit();
  journal.discard();
  const bool dense = attempt.storage == Storage::dense;
  return {std::make_unique<FileTable>(game, TableFile::open(path),
                                      dense ? job.numbering.space : nullptr),
          facts};
}

SavedSolve solve_to_scratch_file(const AnyGame& game, const Attempt& attempt,
                                 const Budget& budget) {
  std::string folder = std::filesystem::temp_directory_path() / "solve-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) File(-1, in_quotes(folder)).fail("make");
  const auto remove = [](const std::string* path) {
    std::error_code ignored;
    std::filesystem::remove_all(*path, ignored);
  };
  const std::unique_ptr<const std::string, decltype(remove)> removal(&folder, remove);
  return solve_to_file(game, attempt, folder + "/table", budget);
}

void serve_solves(Cluster& cluster, const GameMaker& make_game, const Budget& budget) {
  for (std::string order; !(order = cluster.broadcast(0, {})).empty();) {
    const TableHeader header = TableHeader::parse(order);
    const std::unique_ptr<AnyGame> game = make_game(header);
    run_job(*game, Job(*game, {header.storage, game->parse(header.root)}, budget), nullptr,
            &cluster, budget);
  }
}

void dismiss(Cluster& cluster) { cluster.broadcast(0, {}); }

}  // namespace solve
