#include "solver/jobs/search_jobs.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/store/bytes.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr std::string_view search_kind = "search";
/// Most jobs end at once, so a rank gets several for a round.
constexpr std::size_t jobs_per_round = 8;

/// What a rank made of a job in one round. A split stands for any job that is not over.
struct JobProgress {
  JobReport report;
  /// It ended before its time with no answer.
  bool is_beyond_the_search = false;
};

struct Assignment {
  double seconds = 0;
  /// Settled since the last round, by anyone.
  std::vector<JobReport> settled;
  std::vector<AndOrNode> jobs;
};

/// All ranks run one program, so plain structures travel as their bytes.
template <class Item>
void send_items(Cluster& cluster, int to, const std::vector<Item>& items) {
  static_assert(std::is_trivially_copyable_v<Item>);
  cluster.send(to, {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

template <class Item>
std::vector<Item> receive_items(Cluster& cluster, int from) {
  const std::string bytes = cluster.receive(from);
  std::vector<Item> items(bytes.size() / sizeof(Item));
  std::ranges::copy(std::as_bytes(std::span(bytes)),
                    std::as_writable_bytes(std::span(items)).begin());
  return items;
}

void send_update(Cluster& cluster, int to, const SearchUpdate& update) {
  std::string entries;
  for (const std::string& item : update.entries) put_text(entries, item);
  cluster.send(to, entries);
  send_items(cluster, to, update.weights);
}

SearchUpdate receive_update(Cluster& cluster, int from) {
  const std::string entries = cluster.receive(from);
  const std::vector<std::string_view> items = texts_in(entries);
  return {{items.begin(), items.end()}, receive_items<float>(cluster, from)};
}

/// From the last round's updates of all ranks: the other ranks' entries, and the mean of all
/// weights.
SearchUpdate update_for(int rank, const std::vector<SearchUpdate>& by_rank) {
  SearchUpdate update;
  std::vector<std::vector<float>> weights;
  for (int other = 0; other < std::ssize(by_rank); ++other) {
    weights.push_back(by_rank[other].weights);
    if (other != rank)
      std::ranges::copy(by_rank[other].entries, std::back_inserter(update.entries));
  }
  update.weights = mean_weights(weights);
  return update;
}

void import_settled(Oracle& oracle, const std::vector<JobReport>& reports) {
  for (const JobReport& report : reports) {
    oracle.take_as_proved(report.at.state, report.at.our_turn,
                          report.kind == JobReport::Kind::holds);
  }
}

std::optional<AndOrNode> move_being_searched(const AnyGame& game, const Oracle& oracle,
                                             const AndOrNode& at) {
  std::vector<Successor> moves;
  game.successors(at.state, moves);
  for (const Successor& move : moves) {
    const AndOrNode next = at.after(move);
    if (!game.result(next.state) && oracle.was_inside(next.state, next.our_turn)) return next;
  }
  return std::nullopt;
}

std::vector<JobProgress> run_jobs(const Assignment& assignment, const AnyGame& game, Oracle& oracle,
                                  const Budget& budget) {
  import_settled(oracle, assignment.settled);
  Budget round = budget.turn(assignment.seconds);
  round.progress = {};
  std::vector<JobProgress> results;
  for (const AndOrNode& job : assignment.jobs) {
    const auto start = Budget::Clock::now();
    const std::uint64_t nodes = oracle.nodes();
    const std::optional<bool> holds = oracle.holds(job.state, job.our_turn, round);
    const std::chrono::duration<double, std::milli> taken = Budget::Clock::now() - start;
    results.push_back(
        {{!holds   ? JobReport::Kind::split
          : *holds ? JobReport::Kind::holds
                   : JobReport::Kind::loses,
          job, holds ? std::nullopt : move_being_searched(game, oracle, job),
          oracle.nodes() - nodes, static_cast<std::uint64_t>(taken.count() * thread_count())},
         !holds && !round.expired()});
    // After a job that we lose, the others may no longer be needed.
    if (holds != true) break;
  }
  return results;
}

/// Runs on rank 0: assigns the open jobs to the ranks, round by round, and records their results.
class JobScheduler {
 public:
  JobScheduler(const AnyGame& game, Oracle& oracle, const State& root, JobRecord& record,
               const Budget& budget, JobTiming timing)
      : game_(game),
        oracle_(oracle),
        record_(record),
        budget_(budget),
        timing_(timing),
        cluster_(cluster_of(budget)),
        tree_(game, root),
        last_paths_(cluster_.size()) {
    for (const JobReport& report : record.reports()) take(report);
  }

  Verdict run() {
    if (!tree_.verdict().value()) {
      lead_task(cluster_, search_kind, game_, "", [&] { cluster_.agree_on([&] { lead(); }); });
    }
    import_settled(oracle_, newly_settled_);
    return tree_.verdict();
  }

 private:
  void lead() {
    const auto dismiss_workers = [&] {
      for (int rank = 1; rank < cluster_.size(); ++rank) send_items<double>(cluster_, rank, {});
    };
    try {
      while (!budget_.expired() && run_round()) continue;
    } catch (const DiskError&) {
      dismiss_workers();
      throw;
    }
    dismiss_workers();
  }

  bool run_round() {
    std::vector<JobTree::Job> open = tree_.open_jobs();
    if (open.empty()) return false;
    budget_.report(
        fmt::format("{} settled and {} open; searching", counted(settled_, "job"), open.size()),
        oracle_.nodes(), 0);
    const std::vector<Assignment> assignments = assign(std::move(open));
    for (int rank = 1; rank < cluster_.size(); ++rank) {
      send_items<double>(cluster_, rank, {assignments[rank].seconds});
      send_items(cluster_, rank, assignments[rank].settled);
      send_items(cluster_, rank, assignments[rank].jobs);
      send_update(cluster_, rank, update_for(rank, updates_));
    }
    if (cluster_.size() > 1) oracle_.receive(update_for(0, updates_));
    std::vector<JobProgress> results = run_jobs(assignments[0], game_, oracle_, budget_);
    for (int rank = 1; rank < cluster_.size(); ++rank) {
      std::ranges::copy(receive_items<JobProgress>(cluster_, rank), std::back_inserter(results));
    }
    updates_.clear();
    for (int rank = 0; rank < cluster_.size() && cluster_.size() > 1; ++rank) {
      updates_.push_back(rank == 0 ? oracle_.take_update() : receive_update(cluster_, rank));
    }
    std::vector<JobReport> ended;
    for (const JobProgress& progress : results) {
      if (const auto report = conclude(progress.report)) take(ended.emplace_back(*report));
    }
    record_.add(ended);
    return std::ranges::none_of(results, &JobProgress::is_beyond_the_search);
  }

  /// A rank's table is of most use near its last job, so each in turn takes the nearest.
  std::vector<Assignment> assign(std::vector<JobTree::Job> open) {
    const double seconds = std::min({timing_.round_seconds, job_seconds(),
                                     budget_.seconds_left().value_or(timing_.round_seconds)});
    std::vector<Assignment> assignments(cluster_.size(),
                                        {seconds, std::exchange(newly_settled_, {}), {}});
    for (std::size_t turn = 0; turn < jobs_per_round * assignments.size() && !open.empty();
         ++turn) {
      const std::size_t rank = turn % assignments.size();
      const auto nearest = std::ranges::max_element(open, {}, [&](const JobTree::Job& job) {
        const bool is_begun = unfinished_.contains(job.at);
        const auto shared =
            std::ranges::mismatch(job.path, last_paths_[rank]).in1 - job.path.begin();
        return std::pair(is_begun ? unfinished_.at(job.at).rank == rank ? 1 : -1 : 0, shared);
      });
      if (assignments[rank].jobs.empty()) last_paths_[rank] = nearest->path;
      assignments[rank].jobs.push_back(nearest->at);
      assigned_ranks_[nearest->at] = rank;
      open.erase(nearest);
    }
    return assignments;
  }

  /// Adds the job's earlier rounds. Nothing if it is to go on as it is.
  std::optional<JobReport> conclude(JobReport report) {
    Unfinished& spent = unfinished_[report.at];
    report.nodes = spent.nodes += report.nodes;
    report.milliseconds = spent.milliseconds += report.milliseconds;
    spent.rank = assigned_ranks_.at(report.at);
    // With no move being searched, the search is still preparing, and nothing says which move to
    // follow.
    const bool can_split = report.next && !tree_.holds(*report.next);
    const double seconds = static_cast<double>(report.milliseconds) / 1000 / thread_count();
    if (report.kind == JobReport::Kind::split && (!can_split || seconds < job_seconds()))
      return std::nullopt;
    unfinished_.erase(report.at);
    return report;
  }

  void take(const JobReport& report) {
    tree_.add(report);
    milliseconds_ += report.milliseconds;
    if (report.kind != JobReport::Kind::split) ++settled_;
    // Nodes that their children settle are passed on too: a search may reach one by another line.
    std::ranges::copy(tree_.take_newly_settled(), std::back_inserter(newly_settled_));
  }

  double job_seconds() const {
    const double so_far =
        static_cast<double>(milliseconds_) / 1000 / thread_count() / cluster_.size();
    return std::clamp(so_far / 100, timing_.shortest_seconds, timing_.longest_seconds);
  }

  struct Unfinished {
    std::uint64_t nodes = 0;
    std::uint64_t milliseconds = 0;
    std::size_t rank = 0;
  };

  const AnyGame& game_;
  Oracle& oracle_;
  JobRecord& record_;
  const Budget& budget_;
  JobTiming timing_;
  Cluster& cluster_;
  JobTree tree_;
  /// By rank.
  std::vector<std::vector<std::size_t>> last_paths_;
  std::map<AndOrNode, std::size_t> assigned_ranks_;
  std::map<AndOrNode, Unfinished> unfinished_;
  std::vector<JobReport> newly_settled_;
  /// By rank, from the last round.
  std::vector<SearchUpdate> updates_;
  std::uint64_t milliseconds_ = 0;
  std::uint64_t settled_ = 0;
};

}  // namespace

Verdict settle_by_jobs(const AnyGame& game, Oracle& oracle, const State& root, JobRecord& record,
                       const Budget& budget, JobTiming timing) {
  return JobScheduler(game, oracle, root, record, budget, timing).run();
}

TaskHandlers::value_type search_task() {
  const auto work = [](const AnyGame& game, std::string_view /*details*/, Cluster& cluster,
                       const Budget& budget) {
    const std::unique_ptr<Oracle> oracle = game.engines().searcher(budget.memory);
    for (std::vector<double> seconds; !(seconds = receive_items<double>(cluster, 0)).empty();) {
      const Assignment assignment{seconds[0], receive_items<JobReport>(cluster, 0),
                                  receive_items<AndOrNode>(cluster, 0)};
      oracle->receive(receive_update(cluster, 0));
      send_items(cluster, 0, run_jobs(assignment, game, *oracle, budget));
      send_update(cluster, 0, oracle->take_update());
    }
    cluster.agree_on([] {});
  };
  return {std::string(search_kind), work};
}

}  // namespace solve
