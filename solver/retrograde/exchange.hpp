// MPI's collective operations, for a solver that shares a tier with other processes. The transport
// is in solver/jobs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/base/buffer.hpp"
#include "solver/retrograde/shares.hpp"

namespace solve {

/// An array that one rank holds, and of which others need parts.
struct Loan {
  int holder;
  /// Read only on the holder.
  const std::uint8_t* bytes;
  /// The bytes that a rank needs.
  std::function<SlotRange(int rank)> needed_by;
};

/// The part of a loan that this rank needs: the holder's own bytes, or a copy of them.
struct Borrowed {
  const std::uint8_t* bytes = nullptr;
  Buffer copy;
};

/// The processes are numbered by *rank*, from 0. All make the same calls in the same order, each
/// from one thread at a time.
class Exchange {
 public:
  virtual ~Exchange() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;

  /// Every rank's number, by rank.
  std::vector<std::uint64_t> all_gather(std::uint64_t own);
  std::uint64_t all_max(std::uint64_t own);
  std::uint64_t all_min(std::uint64_t own) { return ~all_max(~own); }
  std::uint64_t all_sum(std::uint64_t own);

  /// Gives each rank its items, and returns the items that each rank had for this one.
  template <class Item>
  std::vector<std::vector<Item>> all_to_all(const std::vector<std::vector<Item>>& items) {
    std::vector<std::uint64_t> counts(size());
    for (int other = 0; other < size(); ++other) counts[other] = items[other].size();
    counts = all_to_all_numbers(counts);
    std::vector<std::vector<Item>> received(size());
    received[rank()] = items[rank()];
    Outgoing out(size());
    Incoming in(size());
    for (int other = 0; other < size(); ++other) {
      if (other == rank()) continue;
      received[other].resize(counts[other]);
      out[other] = std::as_bytes(std::span(items[other]));
      in[other] = std::as_writable_bytes(std::span(received[other]));
    }
    send_receive(out, in);
    return received;
  }

  /// One result for each loan. No two loans have the same holder.
  std::vector<Borrowed> borrow(std::span<const Loan> loans);

  /// Runs `step`. If it throws InputError or ResourceError on any rank, it throws on all of them.
  virtual void agree_on(const std::function<void()>& step) = 0;

 protected:
  /// Both are by rank.
  using Outgoing = std::vector<std::span<const std::byte>>;
  using Incoming = std::vector<std::span<std::byte>>;

  /// Sends and receives at once, where both ends know the sizes. It waits only for the ranks with
  /// which there are bytes to exchange, and a rank sends none to itself.
  virtual void send_receive(const Outgoing& out, const Incoming& in) = 0;
  /// As `all_to_all`, with one number for each rank.
  virtual std::vector<std::uint64_t> all_to_all_numbers(
      const std::vector<std::uint64_t>& numbers) = 0;
};

/// For a process that works by itself. Any number of threads may use it.
Exchange& alone();

}  // namespace solve
