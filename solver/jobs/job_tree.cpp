#include "solver/jobs/job_tree.hpp"

#include <algorithm>
#include <ranges>

#include "solver/text.hpp"

namespace solve {

JobTree::JobTree(const AnyGame& game, const State& root, Evidence evidence)
    : game_(game), merges_images_(evidence == Evidence::proof || game.symmetries_are_trusted()) {
  node_for({root, false});
  node_for({root, true});
}

AndOrNode JobTree::key_of(const AndOrNode& at) const {
  return merges_images_ ? least_image(game_, at) : at;
}

std::size_t JobTree::node_for(const AndOrNode& at) {
  const auto [entry, is_new] = ids_.try_emplace(key_of(at), nodes_.size());
  if (is_new) {
    // The node keeps the image that was met first, so that a search can go on where it was.
    nodes_.push_back({at});
    if (const auto result = our_result(game_, at)) nodes_.back().holds = meets(*result, Goal::hold);
  }
  return entry->second;
}

void JobTree::add(const JobReport& report) {
  const std::size_t id = node_for(report.at);
  if (report.kind == JobReport::Kind::split) return split(id, report.next);
  const bool holds = report.kind == JobReport::Kind::holds;
  if (nodes_[id].holds == !holds) {
    throw BadProof("its jobs contradict each other at " + in_quotes(game_.format(report.at.state)));
  }
  if (nodes_[id].holds) return;
  nodes_[id].holds = holds;
  nodes_[id].report = report;
  order_.push_back(id);
  for (const std::size_t parent : nodes_[id].parents) back_up(parent);
}

void JobTree::split(std::size_t id, const std::optional<AndOrNode>& next) {
  if (nodes_[id].holds) return;
  if (nodes_[id].children.empty()) {
    const AndOrNode at = nodes_[id].at;
    std::vector<Successor> moves;
    game_.successors(at.state, moves);
    for (const Successor& move : moves) {
      const std::size_t child = node_for(at.after(move));
      if (std::ranges::count(nodes_[id].children, child) > 0) continue;
      nodes_[id].children.push_back(child);
      nodes_[child].parents.push_back(id);
    }
  }
  if (const auto known = next ? ids_.find(key_of(*next)) : ids_.end(); known != ids_.end()) {
    std::ranges::stable_partition(nodes_[id].children,
                                  [&](std::size_t child) { return child == known->second; });
  }
  back_up(id);
}

void JobTree::back_up(std::size_t id) {
  Node& node = nodes_[id];
  if (node.holds) return;
  const auto count = [&](bool holds) {
    return std::ranges::count_if(node.children,
                                 [&](std::size_t child) { return nodes_[child].holds == holds; });
  };
  const bool deciding = node.at.our_turn;
  if (count(deciding) > 0) {
    node.holds = deciding;
  } else if (count(!deciding) == std::ssize(node.children)) {
    node.holds = !deciding;
  } else {
    return;
  }
  order_.push_back(id);
  for (const std::size_t parent : node.parents) back_up(parent);
}

std::vector<JobReport> JobTree::take_newly_settled() {
  std::vector<JobReport> settled;
  for (; reported_ < order_.size(); ++reported_) {
    const Node& node = nodes_[order_[reported_]];
    settled.push_back(
        {node.holds == true ? JobReport::Kind::holds : JobReport::Kind::loses, node.at});
  }
  return settled;
}

std::optional<bool> JobTree::holds(const AndOrNode& at) const {
  const auto known = ids_.find(key_of(at));
  return known == ids_.end() ? std::nullopt : nodes_[known->second].holds;
}

Verdict JobTree::verdict_of(std::optional<bool> mover_holds, std::optional<bool> other_holds) {
  Verdict verdict;
  if (other_holds == false) return Verdict::of(Value::win);
  if (mover_holds == false) return Verdict::of(Value::loss);
  if (other_holds) verdict.at_most = Value::draw;
  if (mover_holds) verdict.at_least = Value::draw;
  return verdict;
}

std::vector<JobTree::Job> JobTree::open_jobs() const {
  std::vector<Job> jobs;
  if (verdict().value()) return jobs;
  std::vector<std::size_t> path;
  std::vector<bool> seen(nodes_.size());
  for (const std::size_t question : {0, 1}) list_open(question, path, seen, jobs);
  return jobs;
}

void JobTree::list_open(std::size_t id, std::vector<std::size_t>& path, std::vector<bool>& seen,
                        std::vector<Job>& jobs) const {
  const Node& node = nodes_[id];
  if (node.holds || seen[id]) return;
  seen[id] = true;
  path.push_back(id);
  // Once the move that we followed has failed, the search chooses the next.
  if (node.children.empty() || (node.at.our_turn && nodes_[node.children[0]].holds)) {
    jobs.push_back({node.at, path});
  } else {
    for (const std::size_t child :
         std::span(node.children).first(node.at.our_turn ? 1 : node.children.size())) {
      list_open(child, path, seen, jobs);
    }
  }
  path.pop_back();
}

std::vector<JobReport> JobTree::supporting_jobs() const {
  std::vector<std::size_t> times(nodes_.size());
  for (std::size_t time = 0; time < order_.size(); ++time) times[order_[time]] = time + 1;
  std::vector<bool> is_needed(nodes_.size());
  for (const std::size_t question : {0, 1}) {
    is_needed[question] = nodes_[1 - question].holds != false;
  }
  std::vector<JobReport> reports;
  for (const std::size_t id : std::views::reverse(order_)) {
    const Node& node = nodes_[id];
    if (!is_needed[id]) continue;
    if (node.report) {
      reports.push_back(*node.report);
      continue;
    }
    for (const std::size_t child : node.children) {
      if (nodes_[child].holds != node.holds || times[child] > times[id]) continue;
      is_needed[child] = true;
      if (node.holds == node.at.our_turn) break;
    }
  }
  return reports;
}

}  // namespace solve
