// One thread's part in a siege: a depth-first search for the side that gets its way.
#pragma once

#include <atomic>
#include <deque>
#include <utility>
#include <vector>

#include "games/coucou/engines/siege/adviser.hpp"
#include "games/coucou/engines/siege/endgame.hpp"
#include "solver/base/budget.hpp"
#include "solver/search/busy_table.hpp"

namespace solve::coucou::siege {

/// A finding that took enough work to be worth sending to other processes.
struct Dispatch {
  Findings::Address address;
  Finding finding;
  std::uint64_t work;
};

/// What the threads share. All of them start at the root, and proofs pass only through the table.
struct Camp {
  Camp(const pyramid::Pyramid& pyramid, const Readings& readings, std::uint64_t table_bytes,
       int threads)
      : ground(pyramid, readings), findings(ground, table_bytes), busy(threads) {}

  Ground ground;
  Findings findings;
  search::BusyTable busy;
  std::atomic<std::uint64_t> keys = 0;
  /// Tells every thread to return.
  std::atomic<bool> halted = false;
  /// Where the last search stopped. The next takes the same moves first.
  std::vector<Findings::Address> trail;
  /// No finding is dispatched until other processes search too.
  std::uint64_t least_dispatched_work = UINT64_MAX;
};

class Sapper {
 public:
  Sapper(Camp& camp, int thread)
      : camp_(camp),
        busy_path_(camp.busy.path(thread)),
        endgame_(camp.ground),
        adviser_(camp.ground, camp.findings, thread) {}

  /// Nothing if the camp halts, or after about `work` more. It halts the camp itself when the
  /// budget expires or the table should grow.
  std::optional<Side> search(const Node& root, const Budget& budget, std::uint64_t work);
  /// Plays a game from the root for the adviser to learn from, and may search its end.
  void rehearse(const Node& root, const Budget& budget);

  /// The path to the node where the last search was halted.
  const std::vector<Findings::Address>& trail() const { return trail_; }
  std::vector<Dispatch> take_dispatches() { return std::exchange(dispatches_, {}); }
  Adviser& adviser() { return adviser_; }
  std::uint64_t nodes() const { return table_nodes_ + endgame_.nodes(); }
  /// In units of about the time of an endgame node.
  std::uint64_t work() const { return 8 * table_nodes_ + endgame_.nodes(); }
  std::uint64_t rehearsal_work() const { return rehearsal_work_; }
  /// A rough guess at the work of a search, from the searches that ended the rehearsals.
  double expected_work(const Node& root) const;

 private:
  static constexpr int no_retreat = INT32_MAX;

  std::optional<Finding> settle(const OpenMove& move);
  std::optional<Finding> try_moves(const Node& node, std::vector<OpenMove>& moves);
  void bring_next_move_forward(std::span<OpenMove> moves, bool joins_others) const;
  void look_up();

  Camp& camp_;
  search::BusyTable::Path& busy_path_;
  Endgame endgame_;
  Adviser adviser_;
  const Budget* budget_ = nullptr;
  std::uint64_t work_limit_ = 0;
  std::uint64_t next_look_up_ = 0;
  /// These two are by ply.
  std::vector<Findings::Address> path_;
  std::deque<std::vector<OpenMove>> moves_;
  std::vector<Findings::Address> trail_;
  std::vector<Dispatch> dispatches_;
  /// The ply to give up the search back to, and what another thread found there. -1 is all the way.
  int retreat_to_ = no_retreat;
  Finding news_{};
  std::uint64_t table_nodes_ = 0;
  std::uint64_t new_keys_ = 0;
  std::uint64_t rehearsal_work_ = 0;
  /// The part of that which went on searches.
  std::uint64_t rehearsal_search_work_ = 0;
  std::uint64_t rehearsal_searches_ = 0;
};

}  // namespace solve::coucou::siege
