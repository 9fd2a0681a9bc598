// The positions near the start into which a long search has been split. It uses only the rules.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solver/jobs/job_record.hpp"

namespace solve {

/// Two questions give the value: can the player to move avoid losing, and can the other? At our
/// turn one move must hold, and at the opponent's all of them.
class JobTree {
 public:
  struct Job {
    AndOrNode at;
    /// The job's ancestors. Jobs with much of their path in common share much of their work.
    std::vector<std::size_t> path;
  };

  /// What each settled job rests on. Mirror images are one node if the game's symmetries are
  /// trusted, or if proofs check them below each job. A search does not.
  enum class Evidence : std::uint8_t { search, proof };

  JobTree(const AnyGame& game, const State& root, Evidence evidence = Evidence::search);

  void add(const JobReport& report);
  /// The nodes settled since the last call, by a job or by their moves, as reports with no cost.
  std::vector<JobReport> take_newly_settled();
  /// Whether we hold, if the reports and the rules settle it.
  std::optional<bool> holds(const AndOrNode& at) const;
  Verdict verdict() const { return verdict_of(nodes_[1].holds, nodes_[0].holds); }
  static Verdict verdict_of(std::optional<bool> mover_holds, std::optional<bool> other_holds);

  /// The jobs that are expected to be needed, in depth-first order. One may still be split.
  std::vector<Job> open_jobs() const;
  /// The settled jobs on which the verdict rests.
  std::vector<JobReport> supporting_jobs() const;

 private:
  struct Node {
    AndOrNode at;
    std::optional<bool> holds{};
    /// The report that settled it, unless its moves or the rules did.
    std::optional<JobReport> report{};
    /// Empty until it is split. The move to follow comes first.
    std::vector<std::size_t> children{};
    std::vector<std::size_t> parents{};
  };

  AndOrNode key_of(const AndOrNode& at) const;
  std::size_t node_for(const AndOrNode& at);
  void split(std::size_t id, const std::optional<AndOrNode>& next);
  void back_up(std::size_t id);
  void list_open(std::size_t id, std::vector<std::size_t>& path, std::vector<bool>& seen,
                 std::vector<Job>& jobs) const;

  const AnyGame& game_;
  bool merges_images_;
  /// Node 0 asks whether the root's other player holds, and node 1 whether its mover does.
  std::vector<Node> nodes_;
  std::map<AndOrNode, std::size_t> ids_;
  /// The order in which the nodes were settled. A node rests only on earlier ones.
  std::vector<std::size_t> order_;
  std::size_t reported_ = 0;
};

}  // namespace solve
