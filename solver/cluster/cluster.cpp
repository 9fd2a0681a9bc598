#include "solver/cluster/cluster.hpp"

#include <cstdlib>

#include "solver/error.hpp"

namespace solve {
namespace {

class ClusterOfOne final : public Cluster {
 public:
  int rank() const override { return 0; }
  int size() const override { return 1; }
  [[noreturn]] void abort(int status) override { std::_Exit(status); }

 private:
  void carry(const Outgoing& /*out*/, const Incoming& /*in*/) override {}
};

}  // namespace

void Cluster::send_receive(const Outgoing& out, const Incoming& in) {
  if (size() == 1) return;
  carry(out, in);
  for (const std::span<const std::byte> bytes : out) traffic_ += bytes.size();
}

void Cluster::send(int to, std::string_view message) {
  const std::uint64_t length = message.size();
  Outgoing out(size());
  out[to] = std::as_bytes(std::span(&length, 1));
  send_receive(out, Incoming(size()));
  out[to] = std::as_bytes(std::span(message));
  send_receive(out, Incoming(size()));
}

std::string Cluster::receive(int from) {
  std::uint64_t length = 0;
  Incoming in(size());
  in[from] = std::as_writable_bytes(std::span(&length, 1));
  send_receive(Outgoing(size()), in);
  std::string message(length, '\0');
  in[from] = std::as_writable_bytes(std::span(message));
  send_receive(Outgoing(size()), in);
  return message;
}

std::string Cluster::broadcast(int from, std::string message) {
  std::uint64_t length = message.size();
  copy_to_all(from, std::as_writable_bytes(std::span(&length, 1)));
  message.resize(length);
  copy_to_all(from, std::as_writable_bytes(std::span(message)));
  return message;
}

void Cluster::copy_to_all(int from, std::span<std::byte> bytes) {
  Outgoing out(size());
  Incoming in(size());
  if (rank() == from) {
    out.assign(size(), bytes);
    out[from] = {};
  } else {
    in[from] = bytes;
  }
  send_receive(out, in);
}

std::vector<std::uint64_t> Cluster::all_to_all_numbers(const std::vector<std::uint64_t>& numbers) {
  struct Note {
    std::uint64_t number;
    std::uint64_t is_late;
  };
  const bool is_late = deadline_ && Budget::Clock::now() >= *deadline_;
  std::vector<Note> sent;
  sent.reserve(numbers.size());
  for (const std::uint64_t number : numbers) sent.push_back({number, is_late ? 1U : 0U});
  std::vector<Note> notes = sent;
  Outgoing out(size());
  Incoming in(size());
  for (int other = 0; other < size(); ++other) {
    if (other == rank()) continue;
    out[other] = std::as_bytes(std::span(&sent[other], 1));
    in[other] = std::as_writable_bytes(std::span(&notes[other], 1));
  }
  send_receive(out, in);
  std::vector<std::uint64_t> received;
  for (const Note note : notes) {
    if (note.is_late != 0) throw AgreedFailure{std::make_exception_ptr(Budget::time_up())};
    received.push_back(note.number);
  }
  return received;
}

void Cluster::agree_on(const std::function<void()>& step) {
  if (size() == 1) return step();
  std::exception_ptr cause;
  std::string message;
  const auto note = [&](const std::exception& error) {
    cause = std::current_exception();
    message = error.what();
  };
  try {
    step();
  } catch (const Stopped&) {
    // The message stays empty, which tells the other ranks that time ran out.
    cause = std::current_exception();
  } catch (const InputError& error) {
    note(error);
  } catch (const ResourceError& error) {
    note(error);
  }
  const auto first_to_fail = static_cast<int>(all_min(cause ? rank() : size()));
  if (first_to_fail == size()) return;
  message = broadcast(first_to_fail, message);
  if (cause) throw AgreedFailure{cause};
  throw AgreedFailure{message.empty() ? std::make_exception_ptr(Budget::time_up())
                                      : std::make_exception_ptr(ResourceError(message))};
}

Cluster& cluster_of_one() {
  static ClusterOfOne cluster;
  return cluster;
}

}  // namespace solve
