// Rank 0 runs the command, and hands out tasks. The other ranks are workers: each waits for a
// task, makes the game that it names, and runs the handler for that kind of task.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "solver/cluster/cluster.hpp"
#include "solver/model/any_game.hpp"

namespace solve {

/// All that a worker needs to make rank 0's game.
struct GameSpec : GameIdentity {
  /// The text of a game that is defined at run time. Empty for a C++ game.
  std::string source;
};

using GameMaker = std::function<std::unique_ptr<AnyGame>(const GameSpec&)>;

/// A worker's part in one kind of task. It makes the same calls on the cluster as rank 0's part.
using TaskHandler = std::function<void(const AnyGame& game, std::string_view details,
                                       Cluster& cluster, const Budget& budget)>;
/// By the name of the kind.
using TaskHandlers = std::map<std::string, TaskHandler, std::less<>>;

/// On rank 0: starts a task on every worker, and runs `own_part` beside them. Returns the bytes
/// that all ranks sent. A failure that the ranks have agreed on is thrown as itself, and leaves the
/// workers ready for another task. Any other is thrown as a ClusterFailure.
std::uint64_t lead_task(Cluster& cluster, std::string_view kind, const AnyGame& game,
                        std::string_view details, const std::function<void()>& own_part);

/// On the other ranks: takes part in rank 0's tasks, until rank 0 calls dismiss.
void serve_tasks(Cluster& cluster, const GameMaker& make_game, const TaskHandlers& handlers,
                 const Budget& budget);
void dismiss(Cluster& cluster);

/// The budget with the least memory and the earliest deadline of any rank. Only rank 0 has read
/// --time, and ranks that plan for different memories would fall out of step.
Budget common_budget(Cluster& cluster, Budget own);

}  // namespace solve
