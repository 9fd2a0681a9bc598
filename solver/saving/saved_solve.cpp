#include "solver/saving/saved_solve.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/saving/journaled_solve.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr std::string_view solve_kind = "solve";

TableSubject subject_of(const AnyGame& game, const Attempt& attempt) {
  return {GameIdentity::of(game), game.format(attempt.root), attempt.storage};
}

/// Every rank makes one for itself, and they take each step together.
class TableSolve {
 public:
  /// Every rank must cut the same rounds, so all plan for the least memory and the most threads.
  TableSolve(const AnyGame& game, const Attempt& attempt, Journal* journal, Cluster& cluster,
             const Budget& budget)
      : game_(game), journal_(journal), cluster_(cluster), budget_(common_budget(cluster, budget)) {
    threads_ = static_cast<int>(cluster.all_max(thread_count()));
    cluster.agree_on([&] {
      numbering_ = number_positions(game, attempt, budget_,
                                    {cluster, journal != nullptr ? journal->folder() : ""});
      plan_.emplace(*numbering_.space, numbering_.roots, Method::fastest, budget_,
                    Team::of(cluster, attempt.storage));
    });
    least_memory_ = cluster.all_max(plan_->spilling_bytes());
    cluster.agree_on([&] {
      plan_->require_memory(least_memory_, budget_);
      describe(attempt);
      if (journal != nullptr) open_journal();
    });
  }

  const TableHeader& header() const { return header_; }
  const std::shared_ptr<const Space>& space() const { return numbering_.space; }

  void run() const {
    solve_into_journal({game_, *space(), *plan_, packing_}, capacity(), journal_, cluster_,
                       budget_);
  }

  /// On rank 0, after the run.
  void write_table(const File& file) const {
    TableHeader header = header_;
    if (plan_->covers_every_tier) header.counts = journal_->counts();
    TableWriter writer(file, header);
    for (TierId id = 0; id < plan_->tiers.size(); ++id) {
      const PlannedTier& tier = plan_->tiers[id];
      if (!tier.wanted) continue;
      budget_.report("writing", id, plan_->tiers.size());
      const HashedSpace* hashed = HashedSpace::of(*space());
      writer.add_tier(id, hashed != nullptr ? hashed->stage(id) : 0, tier.slots);
      const auto add = [&](std::vector<std::string_view> Piece::*array) {
        for (std::uint32_t number = 0; number < packing_.piece_count(tier.slots); ++number) {
          budget_.check();
          const std::string packed = journal_->read({id, number});
          const Piece piece(packed);
          for (const std::string_view frame : piece.*array) writer.add_block(frame);
        }
      };
      add(&Piece::cells);
      if (header.key_bytes > 0) add(&Piece::keys);
    }
    writer.finish();
  }

 private:
  /// One packer counts as part of the program. Others share a quarter of the memory to spare.
  Capacity capacity() const {
    // A piece's keys are copied, and then it is held packed.
    const std::uint64_t packer_bytes =
        Compressor::most_bytes + packing_.piece_slots * (2 * header_.key_bytes + 1);
    const std::uint64_t others =
        std::min<std::uint64_t>(threads_ - 1, (budget_.memory - least_memory_) / 4 / packer_bytes);
    return {threads_, budget_.memory - plan_->fixed_bytes - others * packer_bytes,
            static_cast<int>(others + 1)};
  }

  void describe(const Attempt& attempt) {
    header_ = {subject_of(game_, attempt), space()->scope(), space()->cell_format()};
    header_.encoding = space()->encoding_version();
    header_.key_bytes = attempt.storage == Storage::hashed ? game_.engines().key_bytes() : 0;
    packing_ = Packing::for_table(plan_->cell_bytes + plan_->slots * header_.key_bytes);
    header_.block_bytes = packing_.block_bytes;
    header_.stored_tiers = std::ranges::count_if(plan_->tiers, &PlannedTier::wanted);
  }

  void open_journal() const {
    std::vector<std::uint64_t> pieces;
    for (const PlannedTier& tier : plan_->tiers) pieces.push_back(packing_.piece_count(tier.slots));
    // Notes and pieces belong to the program that wrote them, which a table's cells do not.
    journal_->open(fmt::format("{}notes={}\npiece_slots={}\n", header_.text(), plan_->notes_bytes,
                               packing_.piece_slots),
                   pieces, budget_);
  }

  const AnyGame& game_;
  Journal* journal_;
  Cluster& cluster_;
  Budget budget_;
  int threads_ = 1;
  std::uint64_t least_memory_ = 0;
  Numbering numbering_;
  std::optional<Plan> plan_;
  Packing packing_{};
  TableHeader header_;
};

struct WrittenTable {
  /// Null in hashed storage, where the file holds the numbering.
  std::shared_ptr<const Space> space;
  SaveFacts facts;
};

WrittenTable solve_into(const File& output, Journal& journal, const AnyGame& game,
                        const Attempt& attempt, const Budget& budget) {
  Cluster& cluster = cluster_of(budget);
  std::optional<TableSolve> solve;
  SaveFacts facts;
  const std::uint64_t traffic =
      lead_task(cluster, solve_kind, game, subject_of(game, attempt).text(), [&] {
        solve.emplace(game, attempt, &journal, cluster, budget);
        facts = {solve->header().stored_tiers, journal.tier_count()};
        solve->run();
      });
  facts.traffic = traffic;
  facts.journal_bytes = journal.bytes();
  solve->write_table(output);
  return {attempt.storage == Storage::dense ? solve->space() : nullptr, facts};
}

}  // namespace

SavedSolve solve_to_file(const AnyGame& game, const Attempt& attempt, const std::string& path,
                         const Budget& budget) {
  require_replaceable(path, Replace::anything);
  AtomicFile output(path);
  // Through a symbolic link, two runs must still meet at one lock.
  std::error_code unknown;
  Journal journal(
      journal_path(std::filesystem::is_symlink(path, unknown) ? final_path(path) : path));
  const WrittenTable written = solve_into(output.file(), journal, game, attempt, budget);
  output.commit();
  journal.discard();
  return {std::make_unique<FileTable>(game, TableFile::open(path), written.space), written.facts};
}

SavedSolve solve_to_scratch_file(const AnyGame& game, const Attempt& attempt,
                                 const Budget& budget) {
  File output = File::unnamed();
  Journal journal;
  const WrittenTable written = solve_into(output, journal, game, attempt, budget);
  return {std::make_unique<FileTable>(game, TableFile(std::move(output)), written.space),
          written.facts};
}

TaskHandlers::value_type solve_task() {
  const auto take_part = [](const AnyGame& game, std::string_view details, Cluster& cluster,
                            const Budget& budget) {
    const TableSubject subject = TableSubject::parse(details);
    TableSolve(game, {subject.storage, game.parse(subject.root)}, nullptr, cluster, budget).run();
  };
  return {std::string(solve_kind), take_part};
}

void require_replaceable_table(const std::string& path, Replace replace, const AnyGame& game,
                               const std::vector<std::string>& roots) {
  require_replaceable(path, replace, [&]() -> std::optional<std::string> {
    const auto kind = solved_work_in(path);
    if (kind != "a table file") return kind.value_or("not a table file");
    TableHeader earlier;
    Rules earlier_rules(game.info().options);
    try {
      earlier = TableFile::open(path).header();
      if (earlier.game != game.info().name) return "a table of " + in_quotes(earlier.game);
      earlier.imply_rules(game.info(), earlier_rules);
    } catch (const InputError&) {
      return "a table that is damaged, or that this program cannot read";
    }
    if (earlier_rules != game.rules()) {
      return fmt::format("a table of other rules ({})", earlier_rules.as_flags());
    }
    if (earlier.source_digest != game.source_digest()) return "a table of another game file";
    if (std::ranges::count(roots, earlier.root) > 0) return std::nullopt;
    return "a table from another position, " + in_quotes(earlier.root);
  });
}

DiskNeed disk_need(const Plan& plan, std::uint64_t key_bytes) {
  // Allowances for the header, for a block's frame and index entry, and for a piece's counts with
  // the short blocks that end it.
  constexpr std::uint64_t header_allowance = 2048;
  constexpr std::uint64_t block_allowance = 40;
  constexpr std::uint64_t piece_allowance = 96 + 3 * block_allowance;
  const std::uint64_t contents = plan.cell_bytes + plan.slots * key_bytes;
  const Packing packing = Packing::for_table(contents);
  std::uint64_t pieces = 0;
  for (const PlannedTier& tier : plan.tiers) pieces += packing.piece_count(tier.slots);
  const auto file_of = [&](std::uint64_t bytes) {
    return header_allowance + bytes + bytes / packing.block_bytes * block_allowance +
           pieces * piece_allowance;
  };
  return {file_of(contents), file_of(contents + plan.notes_bytes)};
}

}  // namespace solve
