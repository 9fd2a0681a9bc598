#include "solver/store/journaled_solve.hpp"

#include <atomic>
#include <map>

#include "solver/buffer.hpp"
#include "solver/parallel.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/store/bytes.hpp"

namespace solve {
namespace {

/// Records travel in messages of about this size, so that neither side holds many at once.
constexpr std::size_t message_bytes = 4 << 20;
/// A power cut loses no more than about this much work.
constexpr std::chrono::seconds between_syncs(30);

class Runner {
 public:
  Runner(const JournaledSolve& job, const Budget& budget)
      : job_(job),
        plan_(job.plan),
        budget_(budget),
        solved_(plan_.tiers.size()),
        needed_(plan_.tiers.size()) {}

  void run() {
    for (std::size_t wave = 0; wave < plan_.waves.size(); ++wave) {
      std::vector<TierId> unfinished;
      for (const TierId id : plan_.waves[wave]) {
        if (job_.finished[id]) {
          done_ += plan_.tiers[id].cell_bytes;
        } else {
          unfinished.push_back(id);
        }
      }
      for (const Round& round : rounds_for(job_.space, plan_, unfinished, job_.capacity))
        play(round);
      drop_if([&](TierId id) { return plan_.tiers[id].last_use <= static_cast<int>(wave); });
    }
  }

 private:
  struct Resident {
    Buffer cells;
    Buffer notes;
  };

  bool leads() const { return job_.journal != nullptr; }

  void play(const Round& round) {
    const std::vector<TierId>& own =
        round.tiers[job_.cluster != nullptr ? job_.cluster->rank() : 0];
    fetch(make_room(own));
    std::vector<std::string> records(leads() ? 0 : own.size());
    for (const TierId id : own) resident_[id];
    std::atomic<std::size_t> sent = 0;
    for_each_tier(own, [&](TierId id) {
      const Resident& tier = allocate(id);
      solve_tier(job_.space, plan_,
                 {id, tier.cells.bytes(), tier.notes.bytes(), solved_, budget_,
                  round.shared ? job_.cluster : nullptr});
      if (leads()) {
        finish(pack(id, tier));
      } else if (!round.shared) {
        records[sent++] = pack(id, tier);
      }
    });
    if (job_.cluster != nullptr && !round.shared) collect(round, records);
    if (leads() && Budget::Clock::now() > next_sync_) {
      job_.journal->sync();
      next_sync_ = Budget::Clock::now() + between_syncs;
    }
  }

  /// Returns the children that are not in memory, once there is room for them and for `own`.
  std::vector<TierId> make_room(const std::vector<TierId>& own) {
    std::vector<TierId> missing;
    ScratchNeed scratch;
    std::uint64_t arriving = 0;
    ++round_;
    for (const TierId id : own) {
      arriving += plan_.tiers[id].data_bytes();
      scratch.add(plan_.tiers[id]);
      for (const TierId child : plan_.tiers[id].children) {
        if (std::exchange(needed_[child], round_) == round_ || resident_.contains(child)) continue;
        missing.push_back(child);
        arriving += plan_.tiers[child].data_bytes();
      }
    }
    arriving += scratch.bytes(job_.capacity.threads);
    const auto is_full = [&] { return held_ + arriving > job_.capacity.bytes; };
    if (is_full()) drop_if([&](TierId id) { return needed_[id] != round_ && is_full(); });
    return missing;
  }

  template <class Predicate>
  void drop_if(Predicate unwanted) {
    std::erase_if(resident_, [&](const auto& entry) {
      if (!unwanted(entry.first)) return false;
      held_ -= plan_.tiers[entry.first].data_bytes();
      solved_[entry.first] = {};
      return true;
    });
  }

  /// The tier already has its entry, so threads may call this side by side.
  const Resident& allocate(TierId id) {
    Resident& tier = resident_.at(id);
    tier = {Buffer(plan_.tiers[id].cell_bytes), Buffer(plan_.tiers[id].notes_bytes)};
    solved_[id] = {tier.cells.data(), tier.notes.data()};
    held_ += plan_.tiers[id].data_bytes();
    return tier;
  }

  void unpack(std::string_view bytes) {
    budget_.check();
    const TierRecord record(bytes);
    const Resident& tier = allocate(record.tier);
    record.unpack(job_.compression.block_bytes, tier.cells.bytes(), tier.notes.bytes());
  }

  void fetch(const std::vector<TierId>& missing) {
    for (const TierId id : missing) resident_[id];
    if (!leads()) {
      std::string request;
      for (const TierId id : missing) put_number(request, id);
      job_.cluster->send(0, request);
      // All arrive before any is unpacked, so that rank 0 is free to get on with its own.
      const std::vector<std::string> records = receive_records(0, missing.size());
      return parallel_each(records.size(), [&](std::uint64_t i) { unpack(records[i]); });
    }
    for (int rank = 1; rank < job_.capacity.ranks; ++rank) {
      const std::string request = job_.cluster->receive(rank);
      ByteReader ids(request);
      send_records(rank, request.size() / sizeof(TierId),
                   [&](std::size_t /*i*/) { return job_.journal->read(ids.number<TierId>()); });
    }
    parallel_each(missing.size(), [&](std::uint64_t i) { unpack(job_.journal->read(missing[i])); });
  }

  void collect(const Round& round, std::vector<std::string>& records) {
    if (!leads())
      return send_records(0, records.size(), [&](std::size_t i) { return std::move(records[i]); });
    for (int rank = 1; rank < job_.capacity.ranks; ++rank) {
      for (const std::string& record : receive_records(rank, round.tiers[rank].size()))
        finish(record);
    }
  }

  template <class Next>
  void send_records(int to, std::size_t count, Next next) {
    std::string message;
    for (std::size_t i = 0; i < count; ++i) {
      put_text(message, next(i));
      if (message.size() >= message_bytes || i + 1 == count)
        job_.cluster->send(to, std::exchange(message, {}));
    }
  }

  std::vector<std::string> receive_records(int from, std::size_t count) {
    std::vector<std::string> records;
    while (records.size() < count) {
      const std::string message = job_.cluster->receive(from);
      for (ByteReader reader(message); !reader.at_end();) records.emplace_back(reader.text());
    }
    return records;
  }

  std::string pack(TierId id, const Resident& tier) const {
    std::vector<std::uint8_t> keys;
    if (job_.space.storage() == Storage::hashed) {
      const std::size_t width = job_.game.key_bytes();
      keys.resize(job_.space.tier_size(id) * width);
      for (std::uint64_t i = 0; i * width < keys.size(); ++i) {
        const State key = job_.game.key(job_.space.position_at({id, i}).value());
        std::memcpy(&keys[i * width], key.words.data(), width);
      }
    }
    const Counts counts =
        plan_.covers_every_tier ? job_.space.count(id, tier.cells.data()) : Counts{};
    return pack_tier({id, counts, tier.cells.bytes(), keys, tier.notes.bytes()}, job_.compression);
  }

  void finish(std::string_view record) {
    job_.journal->append(record);
    budget_.report("solving", done_ += plan_.tiers[ByteReader(record).number<TierId>()].cell_bytes,
                   plan_.cell_bytes);
  }

  const JournaledSolve& job_;
  const Plan& plan_;
  const Budget& budget_;
  std::map<TierId, Resident> resident_;
  std::vector<TierData> solved_;
  /// By tier: the last round that read it.
  std::vector<std::uint64_t> needed_;
  std::uint64_t round_ = 0;
  std::atomic<std::uint64_t> held_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  Budget::Clock::time_point next_sync_ = Budget::Clock::now() + between_syncs;
};

}  // namespace

void JournaledSolve::run(const Budget& budget) const { Runner(*this, budget).run(); }

}  // namespace solve
