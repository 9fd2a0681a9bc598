#include "games/coucou/engines/siege/sapper.hpp"

#include <algorithm>
#include <cmath>

namespace solve::coucou::siege {
namespace {

/// Threads divide the moves only of nodes with so many empty cells.
constexpr int shared_cells = 13;
constexpr std::uint64_t work_between_look_ups = 2000;
/// A rehearsal goes on to so many empty cells, and teaches the other networks by a search there.
constexpr int last_rehearsed_cells = Adviser::early_cells - 2;
constexpr std::uint64_t work_of_a_rehearsed_node = 400;
constexpr std::uint64_t most_work_of_a_rehearsed_search = 1 << 20;

std::uint64_t mark_of(const Findings::Address& address) { return address.hash ^ address.stocks; }

}  // namespace

std::optional<Side> Sapper::search(const Node& root, const Budget& budget, std::uint64_t work) {
  budget_ = &budget;
  work_limit_ = this->work() + work;
  retreat_to_ = no_retreat;
  path_.clear();
  std::optional<Finding> finding = camp_.ground.evident(root);
  if (finding) return finding->winner;
  const OpenMove move{root, camp_.findings.address(root), 0};
  finding = camp_.findings.probe(move.address);
  if (!finding) finding = settle(move);
  camp_.keys += std::exchange(new_keys_, 0);
  return finding ? std::optional(finding->winner) : std::nullopt;
}

std::optional<Finding> Sapper::settle(const OpenMove& move) {
  if (Endgame::suits(move.node)) return endgame_.settle(move.node);
  const std::uint64_t before = work();
  const int ply = static_cast<int>(path_.size());
  const bool is_shared = move.node.empty >= shared_cells - 1;
  ++table_nodes_;
  if (moves_.size() == path_.size()) moves_.emplace_back();
  path_.push_back(move.address);
  if (is_shared) busy_path_.enter(ply, mark_of(move.address));
  if (work() >= next_look_up_) look_up();
  std::optional<Finding> finding;
  if (retreat_to_ == no_retreat) finding = try_moves(move.node, moves_[ply]);
  if (finding) {
    const std::uint64_t taken = work() - before;
    new_keys_ += camp_.findings.store(move.address, *finding, taken) ? 1 : 0;
    if (taken >= camp_.least_dispatched_work) {
      dispatches_.push_back({move.address, *finding, taken});
    }
  }
  if (is_shared) busy_path_.leave(ply);
  path_.pop_back();
  if (retreat_to_ != ply) return finding;
  retreat_to_ = no_retreat;
  return news_;
}

std::optional<Finding> Sapper::try_moves(const Node& node, std::vector<OpenMove>& moves) {
  Tally tally(node);
  adviser_.list_moves(node, tally, moves);
  if (tally.is_won()) return tally.finding();
  const bool is_likely_won = adviser_.order(node, moves);
  for (std::size_t next = 0; next < moves.size() && !tally.is_won(); ++next) {
    if (node.empty >= shared_cells) {
      bring_next_move_forward(std::span(moves).subspan(next), is_likely_won);
    }
    const OpenMove& move = moves[next];
    // The search of its siblings may have settled it.
    std::optional<Finding> finding;
    if (next > 0 && !Endgame::suits(move.node)) finding = camp_.findings.probe(move.address);
    if (!finding) {
      const std::uint64_t before = work();
      finding = settle(move);
      if (!finding) return std::nullopt;
      adviser_.learn(move.node, node.empty, finding->winner, work() - before);
    }
    tally.add(*finding, move.node.cost);
  }
  return tally.finding();
}

// Where one move will do, threads work on the same one. Where all are needed, they share them out.
void Sapper::bring_next_move_forward(std::span<OpenMove> moves, bool joins_others) const {
  const auto is_wanted = [&](const OpenMove& move) {
    return camp_.busy.is_busy(busy_path_, static_cast<int>(path_.size()), mark_of(move.address)) ==
           joins_others;
  };
  auto choice = std::ranges::find_if(moves, [&](const OpenMove& move) {
    return (joins_others || is_wanted(move)) &&
           std::ranges::find(camp_.trail, move.address) != camp_.trail.end();
  });
  if (choice == moves.end()) choice = std::ranges::find_if(moves, is_wanted);
  if (choice != moves.end()) std::rotate(moves.begin(), choice, choice + 1);
}

void Sapper::look_up() {
  next_look_up_ = work() + work_between_look_ups;
  const std::uint64_t keys = camp_.keys += std::exchange(new_keys_, 0);
  if (budget_->expired() || camp_.findings.should_grow(keys)) camp_.halted = true;
  if (camp_.halted || work() >= work_limit_) {
    trail_ = path_;
    retreat_to_ = -1;
    return;
  }
  for (int ply = 0; ply < std::ssize(path_) && retreat_to_ == no_retreat; ++ply) {
    if (const auto finding = camp_.findings.probe(path_[ply])) {
      retreat_to_ = ply;
      news_ = *finding;
    }
  }
}

void Sapper::rehearse(const Node& root, const Budget& budget) {
  Node node = root;
  for (; node.empty > last_rehearsed_cells; node = adviser_.rehearsal_move(node)) {
    if (camp_.ground.evident(node)) return;
    adviser_.rehearse(node);
    rehearsal_work_ += work_of_a_rehearsed_node;
  }
  if (2 * rehearsal_search_work_ > rehearsal_work_) return;
  const std::uint64_t before = work();
  if (const auto winner = search(node, budget, most_work_of_a_rehearsed_search)) {
    adviser_.learn(node, node.empty, *winner, work() - before + 1);
  }
  rehearsal_work_ += work() - before;
  rehearsal_search_work_ += work() - before;
  ++rehearsal_searches_;
}

double Sapper::expected_work(const Node& root) const {
  constexpr double growth_a_cell = 2.2;
  return static_cast<double>(rehearsal_search_work_) /
         static_cast<double>(rehearsal_searches_ + 1) *
         std::pow(growth_a_cell, root.empty - last_rehearsed_cells);
}

}  // namespace solve::coucou::siege
