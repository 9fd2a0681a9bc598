#include "solver/retrograde/exchange.hpp"

#include <algorithm>
#include <numeric>

namespace solve {
namespace {

class Alone final : public Exchange {
 public:
  int rank() const override { return 0; }
  int size() const override { return 1; }
  void agree_on(const std::function<void()>& step) override { step(); }

 private:
  void send_receive(const Outgoing& /*out*/, const Incoming& /*in*/) override {}
  std::vector<std::uint64_t> all_to_all_numbers(
      const std::vector<std::uint64_t>& numbers) override {
    return numbers;
  }
};

}  // namespace

std::vector<std::uint64_t> Exchange::all_gather(std::uint64_t own) {
  return all_to_all_numbers(std::vector(size(), own));
}

std::uint64_t Exchange::all_max(std::uint64_t own) { return std::ranges::max(all_gather(own)); }

std::uint64_t Exchange::all_sum(std::uint64_t own) {
  const std::vector<std::uint64_t> all = all_gather(own);
  return std::accumulate(all.begin(), all.end(), std::uint64_t{0});
}

std::vector<Borrowed> Exchange::borrow(std::span<const Loan> loans) {
  std::vector<Borrowed> borrowed(loans.size());
  Outgoing out(size());
  Incoming in(size());
  for (std::size_t i = 0; i < loans.size(); ++i) {
    const Loan& loan = loans[i];
    const SlotRange own = loan.needed_by(rank());
    if (loan.holder != rank()) {
      borrowed[i].copy = Buffer(own.size());
      borrowed[i].bytes = borrowed[i].copy.data();
      in[loan.holder] = std::as_writable_bytes(borrowed[i].copy.bytes());
      continue;
    }
    borrowed[i].bytes = loan.bytes + own.first;
    for (int other = 0; other < size(); ++other) {
      if (other == rank()) continue;
      const SlotRange part = loan.needed_by(other);
      out[other] = std::as_bytes(std::span(loan.bytes + part.first, part.size()));
    }
  }
  send_receive(out, in);
  return borrowed;
}

Exchange& alone() {
  static Alone exchange;
  return exchange;
}

}  // namespace solve
