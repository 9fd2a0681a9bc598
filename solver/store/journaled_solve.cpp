#include "solver/store/journaled_solve.hpp"

#include <atomic>
#include <map>

#include "solver/parallel.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/store/bytes.hpp"

namespace solve {
namespace {

/// Pieces travel in messages of about this size, so that neither side holds many at once.
constexpr std::size_t message_bytes = 1 << 20;
/// A power cut loses no more than about this much work.
constexpr std::chrono::seconds between_syncs(30);

class Runner {
 public:
  Runner(const SaveJob& job, Capacity capacity, Journal* journal, Cluster& cluster,
         const Budget& budget)
      : job_(job),
        plan_(job.plan),
        capacity_(capacity),
        journal_(journal),
        cluster_(cluster),
        budget_(budget),
        patient_(budget),
        solved_(plan_.tiers.size()),
        needed_(plan_.tiers.size()) {
    if (cluster.size() > 1) cluster.set_deadline(std::exchange(patient_.deadline, std::nullopt));
  }
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() {
    if (cluster_.size() > 1) cluster_.set_deadline(std::nullopt);
  }

  void run() {
    std::string finished;
    for (TierId id = 0; leads() && id < plan_.tiers.size(); ++id) {
      finished += journal_->has(id) ? '1' : '0';
    }
    finished = cluster_.broadcast(0, finished);
    for (std::size_t wave = 0; wave < plan_.waves.size(); ++wave) {
      std::vector<TierId> unfinished;
      for (const TierId id : plan_.waves[wave]) {
        if (finished[id] == '1') {
          done_ += plan_.tiers[id].slots;
        } else {
          unfinished.push_back(id);
        }
      }
      for (const Round& round : rounds_for(plan_, unfinished, capacity_)) play(round);
      drop_if([&](TierId id) { return plan_.tiers[id].last_use <= static_cast<int>(wave); });
    }
  }

 private:
  bool leads() const { return journal_ != nullptr; }

  void play(const Round& round) {
    const std::vector<TierId>& own = round.tiers[cluster_.rank()];
    fetch(make_room(own, round.spread));
    if (round.spread) {
      solve_together(own.front());
    } else {
      solve_apart(round);
    }
    if (leads() && Budget::Clock::now() > next_sync_) {
      journal_->sync();
      next_sync_ = Budget::Clock::now() + between_syncs;
    }
  }

  SlotRange slots_needed(TierId id, bool spread) const {
    return spread ? job_.space.shares(id, cluster_.size()).of(cluster_.rank())
                  : SlotRange{0, plan_.tiers[id].slots};
  }

  std::uint64_t bytes_of(TierId id, SlotRange slots) const {
    return slots.size() * (plan_.tiers[id].cell_width + plan_.tiers[id].note_width);
  }

  /// Makes a place for each of `own` and of their children, and returns the pieces to fill it with.
  std::vector<PieceId> make_room(const std::vector<TierId>& own, bool spread) {
    std::vector<TierId> children;
    std::vector<TierId> missing;
    ScratchNeed scratch;
    std::uint64_t arriving = 0;
    ++round_;
    for (const TierId id : own) {
      const PlannedTier& tier = plan_.tiers[id];
      arriving += bytes_of(id, slots_needed(id, spread));
      scratch.add(spread ? tier.spread_scratch_bytes : tier.scratch_bytes);
      for (const TierId child : tier.children) {
        if (std::exchange(needed_[child], round_) != round_) children.push_back(child);
      }
    }
    arriving += scratch.bytes(capacity_.threads);
    // A whole tier serves for a share of it, unless there is room only for the share.
    const bool is_tight =
        spread &&
        plan_.spread_bytes(own.front()) + plan_.whole_bytes(own.front()) > capacity_.bytes;
    for (const TierId child : children) {
      const SlotRange slots = slots_needed(child, spread);
      const auto found = held_.find(child);
      if (found != held_.end() && found->second.slots().covers(slots) &&
          (!is_tight || slots.covers(found->second.slots()))) {
        continue;
      }
      if (found != held_.end()) drop(found);
      missing.push_back(child);
      arriving += bytes_of(child, slots);
    }
    const auto is_full = [&] { return held_bytes_ + arriving > capacity_.bytes; };
    if (is_full()) drop_if([&](TierId id) { return needed_[id] != round_ && is_full(); });
    if (dropped_bytes_ > capacity_.bytes / 16) {
      release_freed_memory();
      dropped_bytes_ = 0;
    }

    std::vector<PieceId> pieces;
    for (const TierId id : missing) {
      const SlotRange numbers = hold(id, slots_needed(id, spread)).pieces_touched();
      for (std::uint32_t number = numbers.first; number < numbers.end; ++number) {
        pieces.push_back({id, number});
      }
    }
    for (const TierId child : children) {
      solved_[child] = held_.at(child).view(slots_needed(child, spread));
    }
    return pieces;
  }

  HeldTier& hold(TierId id, SlotRange slots) {
    HeldTier tier(job_, id, slots);
    const std::scoped_lock lock(holding_);
    held_bytes_ += bytes_of(id, slots);
    return held_.try_emplace(id, std::move(tier)).first->second;
  }

  void drop(std::map<TierId, HeldTier>::iterator tier) {
    const std::uint64_t bytes = bytes_of(tier->first, tier->second.slots());
    held_bytes_ -= bytes;
    dropped_bytes_ += bytes;
    solved_[tier->first] = {};
    held_.erase(tier);
  }

  template <class Predicate>
  void drop_if(Predicate unwanted) {
    for (auto next = held_.begin(); next != held_.end();) {
      const auto tier = next++;
      if (unwanted(tier->first)) drop(tier);
    }
  }

  void unpack(std::string_view packed) const {
    patient_.check();
    const Piece piece(packed);
    held_.at(piece.id.tier).unpack(piece);
  }

  /// In steps, so that no rank holds much that is still packed, and all unpack at the same time.
  void fetch(const std::vector<PieceId>& pieces) const {
    std::vector<std::vector<PieceId>> requests(cluster_.size());
    requests[0] = pieces;
    requests = cluster_.exchange(requests);
    std::vector<std::size_t> served(cluster_.size());
    for (std::size_t left = pieces.size(); cluster_.most(left) > 0;) {
      std::vector<std::string> messages(cluster_.size());
      parallel_each(leads() ? cluster_.size() : 0, [&](std::uint64_t rank) {
        while (served[rank] < requests[rank].size() && messages[rank].size() < message_bytes) {
          put_text(messages[rank], journal_->read(requests[rank][served[rank]++]));
        }
      });
      for (int rank = 1; leads() && rank < cluster_.size(); ++rank) {
        cluster_.send(rank, messages[rank]);
      }
      if (!leads()) messages[0] = cluster_.receive(0);
      const std::vector<std::string_view> packed = texts_in(messages[0]);
      parallel_each(packed.size(), [&](std::uint64_t i) { unpack(packed[i]); });
      left -= packed.size();
    }
  }

  HeldTier& solve(TierId id, bool spread) {
    HeldTier& tier = hold(id, slots_needed(id, spread));
    solve_tier(job_.space, plan_,
               {id, tier.slots(), tier.cells(), tier.notes(), solved_, spread ? patient_ : budget_,
                spread ? cluster_ : alone()});
    return tier;
  }

  /// Rank 0 saves the pieces at once. Another rank adds them to what it has yet to send.
  void pack(const HeldTier& tier, SlotRange numbers) {
    parallel_each(numbers.size(), [&](std::uint64_t i) {
      patient_.check();
      const std::string packed = tier.pack(numbers.first + i);
      if (leads()) return save(packed);
      const std::scoped_lock lock(holding_);
      if (unsent_.empty() || unsent_.back().size() >= message_bytes) unsent_.emplace_back();
      put_text(unsent_.back(), packed);
    });
  }

  /// What was finished is saved, even if time runs out.
  void solve_apart(const Round& round) {
    std::exception_ptr shortage;
    try {
      for_each_tier(round.tiers[cluster_.rank()], [&](TierId id) {
        const HeldTier& tier = solve(id, false);
        pack(tier, tier.pieces_started());
      });
    } catch (const Stopped&) {
      if (was_interrupted()) throw;
      shortage = std::current_exception();
    }
    send_to_journal();
    cluster_.agree_on([&] {
      if (shortage) std::rethrow_exception(shortage);
    });
  }

  void solve_together(TierId id) {
    HeldTier& tier = solve(id, true);
    tier.complete_last_piece(cluster_);
    const SlotRange numbers = tier.pieces_started();
    const std::uint64_t a_step = std::max(4, capacity_.threads);
    const std::uint64_t most = cluster_.most(numbers.size());
    for (std::uint64_t first = numbers.first; first < numbers.first + most; first += a_step) {
      pack(tier, numbers.within({first, first + a_step}));
      send_to_journal();
    }
  }

  /// An empty message ends a rank's pieces.
  void send_to_journal() {
    if (!leads()) {
      for (const std::string& message : std::exchange(unsent_, {})) cluster_.send(0, message);
      return cluster_.send(0, {});
    }
    for (int rank = 1; rank < cluster_.size(); ++rank) {
      for (std::string message; !(message = cluster_.receive(rank)).empty();) {
        for (const std::string_view packed : texts_in(message)) save(packed);
      }
    }
  }

  void save(std::string_view packed) {
    const PieceId id = journal_->append(packed);
    done_ += job_.packing.slots_of(id.number).within({0, plan_.tiers[id.tier].slots}).size();
    budget_.report("solving", done_, plan_.slots);
  }

  const SaveJob& job_;
  const Plan& plan_;
  Capacity capacity_;
  Journal* journal_;
  Cluster& cluster_;
  const Budget& budget_;
  /// For work between two messages, where the cluster watches the deadline for all its ranks.
  Budget patient_;
  std::mutex holding_;
  std::map<TierId, HeldTier> held_;
  std::uint64_t held_bytes_ = 0;
  /// Since the heap was last trimmed.
  std::uint64_t dropped_bytes_ = 0;
  std::vector<std::string> unsent_;
  std::vector<TierData> solved_;
  /// By tier: the last round that read it.
  std::vector<std::uint64_t> needed_;
  std::uint64_t round_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  Budget::Clock::time_point next_sync_ = Budget::Clock::now() + between_syncs;
};

}  // namespace

void solve_into_journal(const SaveJob& job, Capacity capacity, Journal* journal, Cluster& cluster,
                        const Budget& budget) {
  Runner(job, capacity, journal, cluster, budget).run();
}

}  // namespace solve
