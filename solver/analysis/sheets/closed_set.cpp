#include "solver/analysis/sheets/closed_set.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "solver/base/random.hpp"

namespace solve {
namespace {

// The annealer's settings were tuned on Fourmi's two boards.
constexpr int known_group_bonus = 1;
constexpr std::uint64_t most_work = 150'000'000;
constexpr std::uint64_t work_an_item = 200'000;
/// As shares of a group's cost.
constexpr double first_temperature = 0.6;
constexpr double last_temperature = 0.1;
constexpr double chance_to_add = 0.3;
constexpr int merit_noise = 24;
constexpr std::size_t longest_step = 30;
/// A trial gets this part of the effort. On the L game, the full run then saves a tenth more.
constexpr std::uint64_t trial_divisor = 32;
constexpr double hopeless_excess = 1.2;

using Id = std::uint32_t;
using Ids = ClosedSetProblem::Ids;

/// A set of small numbers, from which one can be drawn at random.
class IdPool {
 public:
  explicit IdPool(std::size_t limit) : place_(limit, absent) {}

  const Ids& ids() const { return ids_; }
  bool has(Id id) const { return place_[id] != absent; }
  void insert(Id id) {
    place_[id] = static_cast<Id>(ids_.size());
    ids_.push_back(id);
  }
  void erase(Id id) {
    ids_[place_[id]] = ids_.back();
    place_[ids_.back()] = place_[id];
    ids_.pop_back();
    place_[id] = absent;
  }

 private:
  static constexpr Id absent = UINT32_MAX;
  Ids ids_;
  Ids place_;
};

/// The chosen items, with the counts that tell at once which demands are open and which items are
/// spare.
class Selection {
 public:
  /// A group costs this many items.
  static constexpr int group_cost = 16;

  explicit Selection(const ClosedSetProblem& problem)
      : problem_(problem),
        meets_(problem.items.size()),
        tallies_(problem.options.size()),
        alone_in_(problem.items.size()),
        chosen_(problem.items.size()),
        open_(problem.options.size()) {
    for (Id demand = 0; demand < problem.options.size(); ++demand) {
      for (const Id item : problem.options[demand]) meets_[item].push_back(demand);
    }
    for (const auto& item : problem.items) {
      group_sizes_.resize(std::max<std::size_t>(group_sizes_.size(), item.group + 1));
    }
    for (const Id demand : problem.first_demands) change(demand, 1, 0, 0);
  }

  const IdPool& chosen() const { return chosen_; }
  const Ids& open() const { return open_.ids(); }
  const Ids& met_by(Id item) const { return meets_[item]; }
  bool is_spare(Id item) const { return alone_in_[item] == 0; }
  std::pair<int, std::size_t> size() const { return {groups_, chosen_.ids().size()}; }
  int cost() const { return groups_ * group_cost + static_cast<int>(chosen_.ids().size()); }
  std::uint64_t work() const { return work_; }

  void flip(Id item) {
    const int step = chosen_.has(item) ? -1 : 1;
    if (step > 0) {
      chosen_.insert(item);
    } else {
      chosen_.erase(item);
    }
    int& group_size = group_sizes_[problem_.items[item].group];
    groups_ += static_cast<int>(group_size + step > 0) - static_cast<int>(group_size > 0);
    group_size += step;
    for (const Id demand : meets_[item]) change(demand, 0, step, item);
    for (const Id demand : problem_.items[item].demands) change(demand, step, 0, 0);
    work_ += 1 + meets_[item].size() + problem_.items[item].demands.size();
  }

  /// How good it looks to add this item: the demands that it closes, less those that it opens.
  int score_of_adding(Id item) {
    int score = group_sizes_[problem_.items[item].group] > 0 ? known_group_bonus : 0;
    for (const Id demand : meets_[item]) score += open_.has(demand) ? 1 : 0;
    for (const Id demand : problem_.items[item].demands) {
      score -= tallies_[demand].met == 0 && tallies_[demand].raised == 0 ? 1 : 0;
    }
    work_ += (meets_[item].size() + problem_.items[item].demands.size()) / 4;
    return score;
  }

 private:
  struct Tally {
    int raised = 0;
    int met = 0;
    /// The exclusive or of the items that meet the demand: the item itself, when there is one.
    Id items = 0;
  };

  void change(Id demand, int raised, int met, Id item) {
    Tally& tally = tallies_[demand];
    if (tally.raised > 0 && tally.met == 0) open_.erase(demand);
    if (tally.raised > 0 && tally.met == 1) --alone_in_[tally.items];
    tally = {tally.raised + raised, tally.met + met, tally.items ^ item};
    if (tally.raised > 0 && tally.met == 0) open_.insert(demand);
    if (tally.raised > 0 && tally.met == 1) ++alone_in_[tally.items];
  }

  const ClosedSetProblem& problem_;
  std::vector<Ids> meets_;
  std::vector<Tally> tallies_;
  /// For each item, the raised demands that no other chosen item meets.
  std::vector<int> alone_in_;
  std::vector<int> group_sizes_;
  int groups_ = 0;
  IdPool chosen_;
  IdPool open_;
  std::uint64_t work_ = 0;
};

/// Simulated annealing over closed sets. A step drops or adds one item, closes what that opens,
/// and then drops the items that have become spare.
class Annealer {
 public:
  Annealer(const ClosedSetProblem& problem, const Ids& known)
      : problem_(problem), selection_(problem) {
    for (const Id item : known) selection_.flip(item);
    drop_spare_items();
  }

  /// Returns the best set, and the number of its groups.
  std::pair<Ids, std::size_t> run(std::uint64_t effort, const Budget& budget) {
    Ids best = selection_.chosen().ids();
    auto best_size = selection_.size();
    for (std::uint64_t steps = 0; selection_.work() < effort && !best.empty(); ++steps) {
      if (steps % 1024 == 0) budget.check();
      const double done = static_cast<double>(selection_.work()) / static_cast<double>(effort);
      step(Selection::group_cost *
           (first_temperature + (last_temperature - first_temperature) * done));
      if (selection_.size() >= best_size) continue;
      best = selection_.chosen().ids();
      best_size = selection_.size();
    }
    return {best, best_size.first};
  }

 private:
  void flip(Id item) {
    selection_.flip(item);
    flipped_.push_back(item);
  }

  void step(double temperature) {
    flipped_.clear();
    const int before = selection_.cost();
    Id first = random_.pick(selection_.chosen().ids());
    if (random_.chance(chance_to_add) && !selection_.met_by(first).empty()) {
      first = random_.pick(problem_.options[random_.pick(selection_.met_by(first))]);
    }
    flip(first);
    if (close_demands(first)) {
      drop_spare_items(first);
      const int rise = selection_.cost() - before;
      if (rise <= 0 || random_.chance(std::exp(-rise / temperature))) return;
    }
    for (const Id item : flipped_) selection_.flip(item);
  }

  /// False if that takes too many items, or cannot be done without `banned`.
  bool close_demands(Id banned) {
    while (!selection_.open().empty()) {
      std::optional<std::pair<int, Id>> best;
      for (const Id item : problem_.options[random_.pick(selection_.open())]) {
        if (item == banned) continue;
        const int merit =
            8 * selection_.score_of_adding(item) + static_cast<int>(random_.below(merit_noise));
        if (!best || merit > best->first) best = {merit, item};
      }
      if (!best || flipped_.size() > longest_step) return false;
      flip(best->second);
    }
    return true;
  }

  /// The item that a step has just added goes last, or the step would only undo itself.
  void drop_spare_items(std::optional<Id> last = {}) {
    for (;;) {
      spare_.clear();
      for (const Id item : selection_.chosen().ids()) {
        if (selection_.is_spare(item) && item != last) spare_.push_back(item);
      }
      if (spare_.empty() && !last) return;
      if (spare_.empty()) {
        last.reset();
      } else {
        flip(random_.pick(spare_));
      }
    }
  }

  const ClosedSetProblem& problem_;
  Selection selection_;
  Random random_{1};
  Ids flipped_;
  Ids spare_;
};

}  // namespace

Ids smaller_closed_set(const ClosedSetProblem& problem, const Ids& known, std::size_t most_groups,
                       const Budget& budget) {
  const std::uint64_t effort =
      std::min<std::uint64_t>(most_work, work_an_item * problem.items.size());
  if (known.size() > most_groups) {
    const auto [items, groups] = Annealer(problem, known).run(effort / trial_divisor, budget);
    if (groups > hopeless_excess * most_groups) return items;
  }
  return Annealer(problem, known).run(effort, budget).first;
}

}  // namespace solve
