#include "solver/saving/journaled_solve.hpp"

#include <atomic>

#include "solver/base/parallel.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/saving/tier_cache.hpp"
#include "solver/store/bytes.hpp"

namespace solve {
namespace {

/// Pieces travel in messages of about this size, so that neither side holds many at once.
constexpr std::size_t message_bytes = 1 << 20;
/// A power cut loses no more than about this much work.
constexpr std::chrono::seconds between_syncs(30);

class RoundRunner {
 public:
  RoundRunner(const SaveContext& context, Capacity capacity, Journal* journal, Cluster& cluster,
              const Budget& budget)
      : context_(context),
        plan_(context.plan),
        capacity_(capacity),
        journal_(journal),
        cluster_(cluster),
        budget_(budget),
        without_deadline_(budget),
        cache_(context, capacity, cluster.rank()),
        compressors_(capacity.packers) {
    if (cluster.size() > 1)
      cluster.set_deadline(std::exchange(without_deadline_.deadline, std::nullopt));
  }
  RoundRunner(const RoundRunner&) = delete;
  RoundRunner& operator=(const RoundRunner&) = delete;
  ~RoundRunner() {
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
      for (const Round& round : rounds_for(plan_, unfinished, capacity_)) run_round(round);
      cache_.end_wave(static_cast<int>(wave));
    }
  }

 private:
  bool leads() const { return journal_ != nullptr; }

  void run_round(const Round& round) {
    fetch(cache_.prepare(round));
    if (round.spread) {
      solve_together(round.tiers.front().front());
    } else {
      solve_apart(round);
    }
    if (leads() && Budget::Clock::now() > next_sync_) {
      journal_->sync();
      next_sync_ = Budget::Clock::now() + between_syncs;
    }
  }

  /// In steps, so that no rank holds much that is still packed, and all unpack at the same time.
  void fetch(const std::vector<PieceId>& pieces) const {
    std::vector<std::vector<PieceId>> requests(cluster_.size());
    requests[0] = pieces;
    requests = cluster_.all_to_all(requests);
    std::vector<std::size_t> served(cluster_.size());
    for (std::size_t left = pieces.size(); cluster_.all_max(left) > 0;) {
      // Rank 0 reads its own last, so that the others need not wait for that.
      std::string message = leads() ? std::string() : cluster_.receive(0);
      for (int rank = cluster_.size() - 1; leads() && rank >= 0; --rank) {
        message.clear();
        while (served[rank] < requests[rank].size() && message.size() < message_bytes) {
          put_text(message, journal_->read(requests[rank][served[rank]++]));
        }
        if (rank > 0) cluster_.send(rank, message);
      }
      const std::vector<std::string_view> packed = texts_in(message);
      parallel_each(packed.size(), [&](std::uint64_t i) {
        without_deadline_.check();
        cache_.fill(Piece(packed[i]));
      });
      left -= packed.size();
    }
  }

  HeldTier& solve(TierId id, bool spread) {
    HeldTier& tier = cache_.add(id);
    solve_tier(context_.space, plan_,
               {id, tier.slots(), tier.cells(), tier.notes(), cache_.children(),
                spread ? without_deadline_ : budget_, spread ? cluster_ : alone()});
    return tier;
  }

  /// Rank 0 saves the pieces at once. Another rank adds them to what it has yet to send.
  void pack(const HeldTier& tier, SlotRange numbers) {
    parallel_each(numbers.size(), [&](std::uint64_t i) {
      compressors_.lend([&](Compressor& compressor) {
        without_deadline_.check();
        const std::string packed = tier.pack(numbers.first + i, compressor);
        if (leads()) return save(packed);
        const std::scoped_lock lock(sending_);
        if (unsent_.empty() || unsent_.back().size() >= message_bytes) unsent_.emplace_back();
        put_text(unsent_.back(), packed);
      });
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
    const std::uint64_t most = cluster_.all_max(numbers.size());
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
    done_ += context_.packing.slots_of(id.number).within({0, plan_.tiers[id.tier].slots}).size();
    budget_.report("solving", done_, plan_.slots);
  }

  const SaveContext& context_;
  const Plan& plan_;
  Capacity capacity_;
  Journal* journal_;
  Cluster& cluster_;
  const Budget& budget_;
  /// For work between two messages, where the cluster watches the deadline for all its ranks.
  Budget without_deadline_;
  TierCache cache_;
  CompressorPool compressors_;
  std::mutex sending_;
  std::vector<std::string> unsent_;
  std::atomic<std::uint64_t> done_ = 0;
  Budget::Clock::time_point next_sync_ = Budget::Clock::now() + between_syncs;
};

}  // namespace

void solve_into_journal(const SaveContext& context, Capacity capacity, Journal* journal,
                        Cluster& cluster, const Budget& budget) {
  RoundRunner(context, capacity, journal, cluster, budget).run();
}

}  // namespace solve
